// Draws the store's map. Only the cantons that have changed are drawn again.
import { $, svg } from "./dom.js";
import { neighboursOf } from "./edits.js";
import { isGridCanton } from "./grid.js";
import { differences, liveries, store } from "./store.js";

// Marks are drawn for neighbours this far apart, and scaled to the map.
const PITCH = 120;
const TOWN = 17;

const drawn = new Map();
let shown = new Map();
let scale = 1;

export const outline = (rings) => rings.map((ring) => `M${ring.join(" ")}Z`).join("");
export const pitch = () => scale * PITCH;

const distance = ([x, y], [u, v]) => Math.hypot(x - u, y - v);
const standing = (canton) => ({ transform: `translate(${canton.at}) scale(${scale})` });
// The stylesheet stops a mark from growing as the map is zoomed in.
const mark = (canton, ...parts) => svg("g", { ...standing(canton), "data-canton": canton.id }, svg("g", { class: "mark" }, ...parts));
const icon = (name, size, x, y, fill) =>
  svg("use", { href: `${$("editor").dataset.sprite}#${name}`, x, y, width: size, height: size, fill });

// Towns are sized by the canvas, so that they do not change as roads are added.
function scaleOf({ cantons, canvas }) {
  const shaped = [...cantons.values()].filter((canton) => canton.shape).slice(0, 200);
  const gaps = shaped.flatMap((canton) => neighboursOf(canton).map((near) => distance(canton.at, cantons.get(near).at)));
  const usual = gaps.sort((a, b) => a - b)[gaps.length >> 1] || Math.max(canvas.width, canvas.height) / 12;
  return Number((usual / PITCH).toPrecision(2));
}

function figure(canton, attributes) {
  if (canton.shape) return svg("path", { d: outline(canton.shape), ...attributes });
  return mark(canton, svg("circle", { r: TOWN, ...attributes }));
}

function groundOf(canton) {
  const fill = canton.owner ? liveries.get(canton.owner).colour : "#fffaf0";
  const ground = svg("g", { "data-canton": canton.id }, figure(canton, { class: canton.owner ? "land owned" : "land", fill }));
  if (canton.terrain && canton.terrain !== "plain") ground.append(figure(canton, { fill: `url(#${canton.terrain})` }));
  return ground;
}

function marksOf(canton) {
  const { stronghold, name, owner, shape } = canton;
  const minor = !stronghold && isGridCanton(canton.id) && /^[A-Z]+\d+$/.test(name);
  const parts = [svg("text", { y: 44, class: minor ? "minor" : shape && !stronghold ? "name lesser" : "name" }, name)];
  if (stronghold) {
    const value = svg("text", { x: -46, y: -30, class: "value" }, stronghold.value);
    parts.push(svg("circle", { cx: -28, cy: -16, r: 24, class: "keep" }), icon("stronghold", 36, -46, -35, "#33271a"), value);
  } else if (owner && shape) {
    parts.push(icon(liveries.get(owner).emblem, 26, -13, -22, liveries.get(owner).colour));
  }
  return mark(canton, ...parts);
}

// The sides that two cantons share though they are not neighbours.
function drawCuts(cantons) {
  const sides = new Map();
  const cuts = [];
  for (const canton of cantons.values()) {
    for (const ring of canton.shape ?? []) {
      ring.forEach((point, place) => {
        const side = [point, ring.at(place - 1)].sort().join("L");
        const beyond = sides.get(side) ?? canton.id;
        if (beyond !== canton.id && !neighboursOf(canton).includes(beyond)) cuts.push(`M${side}`);
        sides.set(side, canton.id);
      });
    }
  }
  $("cuts").setAttribute("d", cuts.join(""));
}

function drawCantons(cantons) {
  const { changed, gone } = differences(shown, cantons);
  if (gone.length || changed.some(({ id, neighbours }) => neighbours !== shown.get(id)?.neighbours)) drawCuts(cantons);
  shown = cantons;
  for (const id of [...gone, ...changed.map((canton) => canton.id)]) {
    drawn.get(id)?.forEach((element) => element.remove());
    drawn.delete(id);
  }
  for (const canton of changed) {
    drawn.set(canton.id, [$(canton.shape ? "regions" : "towns").appendChild(groundOf(canton)), $("names").appendChild(marksOf(canton))]);
  }
}

// A line between neighbours. Across a wrapping edge it is a stub, pointing off the map.
function stroke({ canvas }, from, to) {
  const reach = [canvas.width, canvas.height].map((side, axis) => {
    const gap = to.at[axis] - from.at[axis];
    return (canvas.wraps ? gap - Math.round(gap / side) * side : gap) / 2;
  });
  return `M${from.at}l${reach}`;
}

function drawLinks(map) {
  const lines = { road: [], lane: [], border: [] };
  const kinds = new Map(map.links.flatMap(({ kind, ends: [a, b] }) => [[`${a}\n${b}`, kind], [`${b}\n${a}`, kind]]));
  for (const canton of map.cantons.values()) {
    for (const near of neighboursOf(canton).map((id) => map.cantons.get(id))) {
      const kind = kinds.get(`${canton.id}\n${near.id}`) ?? (canton.shape && near.shape ? "border" : "road");
      lines[kind].push(stroke(map, canton, near));
    }
  }
  for (const [kind, strokes] of Object.entries(lines)) $(`${kind}s`).setAttribute("d", strokes.join(""));
}

function counterOf(legion, canton) {
  const { colour, emblem, ink } = liveries.get(legion.state);
  const [x, y] = canton.shape ? [canton.stronghold ? -4 : -26, -36] : [6, -54];
  const plate = svg("rect", { x, y, width: 52, height: 46, rx: 6, fill: colour, class: "counter" });
  return mark(canton, svg("title", {}, legion.name), plate, icon(emblem, 34, x + 9, y + 6, ink));
}

function draw() {
  const { map } = store;
  const before = scale;
  scale = scaleOf(map);
  if (scale !== before) drawCantons(new Map());
  for (const sheet of $("sheet").children) {
    sheet.setAttribute("width", map.canvas.width);
    sheet.setAttribute("height", map.canvas.height);
  }
  for (const pattern of $("canvas").querySelectorAll("pattern")) pattern.setAttribute("patternTransform", `scale(${scale})`);
  drawCantons(map.cantons);
  drawLinks(map);
  const placed = [...map.legions.values()].filter((legion) => legion.canton);
  $("counters").replaceChildren(...placed.map((legion) => counterOf(legion, map.cantons.get(legion.canton))));
}

export function keepDrawn() {
  store.watch(["change"], draw);
  store.watch(["change", "select"], () => $("selection").replaceChildren(store.selected ? figure(store.selected) : ""));
}
