// The grid tool: a preview that follows its form and two corner handles, until it is laid.
import { $, say, svg } from "./dom.js";
import { outline } from "./drawing.js";
import { cellsOf, frameOf, lay, naturalSize, obstacle } from "./grid.js";
import { store } from "./store.js";
import { fit } from "./viewport.js";

const NUMBERS = ["columns", "rows", "left", "top", "width", "height"];

const form = $("grid-form");
const fields = form.elements;
const hasPicture = Boolean($("picture"));

function read() {
  const numbers = Object.fromEntries(NUMBERS.map((name) => [name, fields[name].valueAsNumber]));
  return { cells: fields.cells.value, wrap: fields.wrap.value, inset: fields.inset.checked, ...numbers };
}

function write(values) {
  for (const [name, value] of Object.entries(values)) {
    if (name === "inset") fields.inset.checked = value;
    else fields[name].value = NUMBERS.includes(name) ? Number(value.toFixed(1)) : value;
  }
}

function preview() {
  const grid = read();
  const fault = form.checkValidity() ? obstacle(grid, form.dataset.most) : "Give each figure, within its range.";
  $("grid-fault").textContent = fault;
  $("lay").disabled = Boolean(fault);
  $("replaces").hidden = Boolean(store.map.canvas.grid) || !store.map.cantons.size;
  if (fault) return $("preview").replaceChildren();
  const { canvas, box } = frameOf(grid, store.map.canvas, hasPicture);
  const [left, top, width, height] = box;
  const handle = (name, x, y) => svg("path", { d: `M${x} ${y}h0`, class: "handle", "data-handle": name });
  $("preview").replaceChildren(svg("path", { d: cellsOf(grid, box).map((cell) => outline(cell.shape)).join("") }));
  if (hasPicture) $("preview").append(handle("first", left, top), handle("last", left + width, top + height));
  else fit(canvas);
}

function dragCorner(handle, [x, y]) {
  const { left, top, width, height } = read();
  const [across, down] = [(100 * x) / store.map.canvas.width, (100 * y) / store.map.canvas.height];
  if (handle === "last") write({ width: across - left, height: down - top });
  else write({ left: across, top: down, width: left + width - across, height: top + height - down });
  for (const side of [fields.width, fields.height]) side.value = Math.max(side.min, side.value);
  preview();
}

// Shrinks the box one way until the cells are regular.
function makeRegular() {
  const grid = read();
  const [, , width, height] = frameOf(grid, store.map.canvas, true).box;
  const [wide, high] = naturalSize(grid);
  const stretch = width / wide / (height / high);
  write(stretch > 1 ? { width: grid.width / stretch } : { height: grid.height * stretch });
  preview();
}

export function gridTool(onLaid) {
  form.addEventListener("input", preview);
  $("regular").addEventListener("click", makeRegular);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    store.change((map) => lay(map, frameOf(read(), map.canvas, hasPicture), fields.afresh.checked));
    onLaid();
    fit();
    say(`The map has ${store.map.cantons.size.toLocaleString("en-GB")} cantons.`);
  });
  return {
    take() {
      write(store.map.canvas.grid ?? {});
      fields.afresh.checked = false;
      fields.afresh.parentElement.hidden = !store.map.canvas.grid;
      preview();
      say("The red lines are a preview until you press “Lay the grid”.");
    },
    grab: ({ handle }) => handle && ((spots) => dragCorner(handle, spots.at(-1).point)),
  };
}
