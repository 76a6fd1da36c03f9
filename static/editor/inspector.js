// The selected canton, as a form that saves as it is typed in, and the box that finds one by name.
import { $, html, oneLine, say } from "./dom.js";
import { amend, erase, legionIn, neighboursOf } from "./edits.js";
import { store } from "./store.js";
import { show } from "./viewport.js";

const GARRISON = ["men", "level", "ranged", "melee", "infernal"];

const form = $("inspector");
const fields = form.elements;

// A garrison to suit a stronghold's value, or to fit the men given.
export function strongholdOf(value, men) {
  const garrison = { men, level: 1, ranged: Math.ceil(value / 2) + 1, melee: Math.ceil(value / 2), infernal: 0 };
  return { value, garrison: men ? garrison : null };
}

export function rename() {
  // On a phone, the keyboard would cover the map after every tap.
  if (matchMedia("(pointer: coarse)").matches) return;
  fields.name.focus();
  fields.name.select();
}

function fill() {
  const canton = store.selected;
  form.hidden = !canton;
  if (!canton) return;
  const { name, terrain = "plain", owner, stronghold } = canton;
  const values = { name, terrain, owner: owner ?? "", value: stronghold?.value ?? 0 };
  for (const field of GARRISON) values[field] = stronghold?.garrison?.[field] ?? Number(field === "level");
  for (const [field, value] of Object.entries(values)) fields[field].value = value;
  $("garrison").hidden = !stronghold;
  $("occupant").textContent = legionIn(store.map, canton.id)?.name ?? "none";
  $("neighbours").textContent = neighboursOf(canton).map((id) => store.map.cantons.get(id).name).join(", ") || "none";
}

function changesBy({ name, value }) {
  if (name === "name") return oneLine(value) ? { name: oneLine(value) } : {};
  if (name === "terrain" || name === "owner") return { [name]: value || null };
  const worth = Number(fields.value.value);
  const { stronghold } = store.selected;
  if (name === "value") return { stronghold: worth ? { ...(stronghold ?? strongholdOf(worth, 1000 * worth)), value: worth } : null };
  const garrison = { men: 0, ...stronghold.garrison, [name]: Number(value) };
  return { stronghold: { ...stronghold, garrison } };
}

export function inspect() {
  let typing = false;
  store.watch(["change", "select"], () => typing || fill());
  form.addEventListener("input", ({ target }) => {
    if (!target.checkValidity()) return say(`Not kept: ${target.validationMessage}`);
    // Filling the form again would move the caret.
    typing = target.matches("input");
    store.change((map) => amend(map, store.selection, changesBy(target)), `${store.selection}/${target.name}`);
    typing = false;
    say("");
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  $("erase").addEventListener("click", () => store.change((map) => erase(map, store.selection)));
}

// Finding a canton is a tap on it, so that the keyboard can use the tools too.
export function findBy(tap) {
  const box = $("find");
  box.addEventListener("focus", () => {
    $("places").replaceChildren(...[...store.map.cantons.values()].map(({ name }) => html("option", { value: name })));
  });
  box.form.addEventListener("submit", (event) => {
    event.preventDefault();
    const wanted = oneLine(box.value).toLowerCase();
    const canton = [...store.map.cantons.values()].find(({ name }) => name.toLowerCase() === wanted);
    if (!canton) return say(`No canton is named “${box.value}”.`);
    box.value = "";
    tap({ canton: canton.id, point: canton.at });
    show(canton.id);
  });
}
