// Pans and zooms the map, and turns the pointer's doings into a tool's taps and drags.
import { $ } from "./dom.js";
import { pitch } from "./drawing.js";
import { store } from "./store.js";

// In pixels between neighbours.
const NAMES_FROM = 55;
const LARGEST_MARKS = 70;
const CLOSEST = 500;
// A quick drag is sampled this often, in pixels, so that it misses no canton.
const SAMPLE = 5;

const canvas = $("canvas");
const selection = d3.select(canvas);
const zoom = d3.zoom().clickDistance(5);
let fitted = true;

function spotAt(x, y) {
  const { left, top } = canvas.getBoundingClientRect();
  const under = document.elementFromPoint(x, y);
  return {
    point: d3.zoomTransform(canvas).invert([x - left, y - top]),
    canton: under?.closest("[data-canton]")?.dataset.canton,
    handle: under?.dataset.handle,
  };
}

export function fit({ width, height } = store.map.canvas) {
  const whole = 0.94 * Math.min(canvas.clientWidth / width, canvas.clientHeight / height);
  zoom.scaleExtent([whole / 2, Math.max(whole * 4, CLOSEST / pitch())]);
  selection.call(zoom.scaleTo, whole).call(zoom.translateTo, width / 2, height / 2);
  fitted = true;
}

export function show(id) {
  const canton = store.map.cantons.get(id);
  if (!canton) return;
  store.select(id);
  const near = Math.max(d3.zoomTransform(canvas).k, NAMES_FROM / pitch());
  selection.call(zoom.scaleTo, near).call(zoom.translateTo, ...canton.at);
}

function sizeMarks() {
  const pixels = d3.zoomTransform(canvas).k * pitch();
  canvas.classList.toggle("far", pixels < NAMES_FROM - 1);
  canvas.style.setProperty("--mark", Math.min(1, LARGEST_MARKS / pixels));
}

// Follows one pointer until it lifts. A second finger makes it a pinch, and takes back its work.
function follow(start, drag, before) {
  const over = new AbortController();
  let [x, y] = [start.clientX, start.clientY];
  const move = ({ clientX, clientY }) => {
    const samples = Math.ceil(Math.hypot(clientX - x, clientY - y) / SAMPLE) || 1;
    const along = (n) => spotAt(x + ((clientX - x) * (n + 1)) / samples, y + ((clientY - y) * (n + 1)) / samples);
    drag(Array.from({ length: samples }, (_, n) => along(n)));
    [x, y] = [clientX, clientY];
  };
  addEventListener("pointermove", move, { signal: over.signal });
  const end = ({ type }) => {
    over.abort();
    if (type === "pointerdown" && store.map !== before) store.undo();
  };
  for (const type of ["pointerup", "pointercancel", "pointerdown"]) {
    addEventListener(type, end, { signal: over.signal, capture: true });
  }
}

// `tool()` gives the tool in hand. Its `grab(spot)` may give a function, which then takes the drag
// as lists of spots; otherwise the drag pans. Its `tap(spot)` takes a click.
export function operate(tool) {
  let grabbed = false;
  canvas.addEventListener("pointerdown", (event) => {
    const before = store.map;
    const free = event.isPrimary && !event.button && !event.shiftKey;
    const drag = free && tool().grab?.(spotAt(event.clientX, event.clientY));
    grabbed = Boolean(drag);
    if (drag) follow(event, drag, before);
  });
  canvas.addEventListener("click", (event) => grabbed || tool().tap?.(spotAt(event.clientX, event.clientY)));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  zoom.filter((event) => event.type === "wheel" || !grabbed);
  zoom.on("zoom", ({ transform }) => {
    fitted = false;
    $("world").setAttribute("transform", transform);
    sizeMarks();
  });
  store.watch(["change"], sizeMarks);
  selection.call(zoom).on("dblclick.zoom", null);
  for (const button of document.querySelectorAll("[data-zoom]")) {
    const by = { in: 1.5, out: 1 / 1.5 }[button.dataset.zoom];
    button.addEventListener("click", () => (by ? selection.call(zoom.scaleBy, by) : fit()));
  }
  new ResizeObserver(() => fitted && fit()).observe(canvas.parentElement);
  fit();
}
