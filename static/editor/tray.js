// The legions tool: those that wait in the tray, and putting them on the map.
import { $, html, oneLine, say } from "./dom.js";
import { TRAY, legionIn, post, raise } from "./edits.js";
import { liveries, store } from "./store.js";

// The legion that the next tap places. With none, it is the first in the tray.
let held = null;

const waiting = () => [...store.map.legions.values()].filter((legion) => legion.canton === TRAY);
const inHand = () => store.map.legions.get(held) ?? waiting()[0];

function hold(id) {
  held = id;
  list();
}

function entry(legion) {
  const radio = html("input", { type: "radio", name: "held", checked: legion === inHand(), onchange: () => (held = legion.id) });
  const about = `${liveries.get(legion.state).name}, ${legion.men.toLocaleString("en-GB")} men`;
  return html("label", {}, radio, html("span", {}, legion.name, html("small", {}, about)));
}

function list() {
  const lifted = store.map.legions.get(held)?.canton ? [inHand()] : [];
  $("tray").replaceChildren(...[...lifted, ...waiting()].map(entry));
  $("place-them").hidden = !waiting().length;
  $("tray-empty").hidden = Boolean(inHand());
  $("to-tray").hidden = !lifted.length;
}

function place(legion, canton) {
  held = null;
  store.change((map) => post(map, legion.id, canton));
}

function tap({ canton }) {
  if (!canton) return;
  const { name, terrain } = store.map.cantons.get(canton);
  const [there, legion] = [legionIn(store.map, canton), inHand()];
  if (there) {
    hold(there.id === held ? null : there.id);
    say(held ? `Click where ${there.name} should stand.` : `${there.name} stays in ${name}.`);
  } else if (!legion) {
    say("The tray is empty. Raise a legion, or click one to move it.");
  } else if (terrain === "impassable") {
    say(`${name} is impassable.`);
  } else {
    place(legion, canton);
    say(`${legion.name} stands in ${name}.${inHand() ? ` Next: ${inHand().name}.` : ""}`);
  }
}

export function legionsTool() {
  store.watch(["change"], list);
  $("to-tray").addEventListener("click", () => place(inHand(), TRAY));
  $("raise").addEventListener("submit", (event) => {
    event.preventDefault();
    const { name, state, men } = event.target.elements;
    if (!oneLine(name.value)) return say("Give the legion a name.");
    store.change((map) => (held = raise(map, oneLine(name.value), state.value || null, men.valueAsNumber)));
    say(`Click where ${inHand().name} should stand.`);
    name.value = "";
  });
  return { take: () => hold(null), tap };
}
