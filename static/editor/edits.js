// What can be done to a map. Each works on the copy that `store.change` lends.
import { randomHex } from "./dom.js";

export const TRAY = "";

export const neighboursOf = (canton) => canton.neighbours ?? [];
export const legionIn = (map, id) => [...map.legions.values()].find((legion) => legion.canton === id);
export const rounded = (point) => point.map((n) => Math.round(n * 100) / 100);

const UNSET = { terrain: "plain", owner: null, stronghold: null };

export function amend(map, id, changes) {
  const canton = map.cantons.get(id);
  const differs = ([field, value]) => (canton[field] ?? UNSET[field]) !== value;
  if (canton && Object.entries(changes).some(differs)) map.cantons.set(id, { ...canton, ...changes });
}

// A canton, and those within so many steps of it.
export function around(map, id, steps) {
  const reached = new Set([id]);
  for (let step = 0; step < steps; step++) {
    for (const each of [...reached]) neighboursOf(map.cantons.get(each)).forEach((near) => reached.add(near));
  }
  return reached;
}

// `kind` is what is drawn between them: "road", "lane" or nothing.
export function join(map, a, b, kind) {
  amend(map, a, { neighbours: [...neighboursOf(map.cantons.get(a)), b] });
  amend(map, b, { neighbours: [...neighboursOf(map.cantons.get(b)), a] });
  if (kind) map.links = [...map.links, { kind, ends: [a, b] }];
}

export function cut(map, a, b) {
  amend(map, a, { neighbours: neighboursOf(map.cantons.get(a)).filter((near) => near !== b) });
  amend(map, b, { neighbours: neighboursOf(map.cantons.get(b)).filter((near) => near !== a) });
  map.links = map.links.filter(({ ends }) => !(ends.includes(a) && ends.includes(b)));
}

export function addTown(map, at) {
  const names = new Set([...map.cantons.values()].map((canton) => canton.name));
  let number = 1;
  while (names.has(`Town ${number}`)) number++;
  const id = `town-${randomHex(4)}`;
  map.cantons.set(id, { id, name: `Town ${number}`, at: rounded(at) });
  return id;
}

export function erase(map, id) {
  if (!map.cantons.has(id)) return;
  for (const near of neighboursOf(map.cantons.get(id))) cut(map, id, near);
  map.cantons.delete(id);
  const legion = legionIn(map, id);
  if (legion) post(map, legion.id, TRAY);
}

export function clear(map) {
  const { width, height } = map.canvas;
  Object.assign(map, { cantons: new Map(), links: [], canvas: { width, height } });
  for (const legion of map.legions.keys()) post(map, legion, TRAY);
}

export function post(map, legion, canton) {
  map.legions.set(legion, { ...map.legions.get(legion), canton });
}

export function raise(map, name, state, men) {
  const id = `legion-${randomHex(4)}`;
  map.legions.set(id, { id, name, state, men, canton: TRAY });
  return id;
}
