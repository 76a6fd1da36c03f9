// The map editor: puts its parts together, and keeps the tool in hand.
import { $, chosen, say } from "./dom.js";
import { keepDrawn } from "./drawing.js";
import { clear } from "./edits.js";
import { gridTool } from "./gridder.js";
import { findBy, inspect } from "./inspector.js";
import { keepSaved } from "./saver.js";
import { store } from "./store.js";
import { TOOLS } from "./tools.js";
import { legionsTool } from "./tray.js";
import { fit, operate, show } from "./viewport.js";

const tools = { ...TOOLS, grid: gridTool(() => take("terrain")), legions: legionsTool() };
const inHand = () => tools[chosen("tool")];

function take(name) {
  const leavesGrid = $("editor").dataset.tool === "grid";
  document.querySelector(`[name="tool"][value="${name}"]`).checked = true;
  $("editor").dataset.tool = name;
  for (const part of document.querySelectorAll("[data-for]")) part.hidden = !part.dataset.for.split(" ").includes(name);
  history.replaceState(null, "", `?tool=${name}`);
  store.select(null);
  say("");
  if (leavesGrid) fit();
  inHand().take?.();
}

// An address may name a tool, and a canton to show.
function visit({ search }) {
  const query = new URLSearchParams(search);
  const usual = store.map.cantons.size ? "select" : "picture";
  take(Object.hasOwn(tools, query.get("tool")) ? query.get("tool") : usual);
  show(query.get("canton"));
}

keepDrawn();
keepSaved();
inspect();
operate(inHand);
findBy((spot) => inHand().tap?.(spot));
visit(location);

$("tools").addEventListener("change", ({ target }) => take(target.value));
$("editor").addEventListener("click", (event) => {
  const link = event.target.closest("#check a");
  if (link?.pathname !== location.pathname) return;
  event.preventDefault();
  visit(link);
});

$("clear").addEventListener("click", () => store.change(clear));
$("undo").addEventListener("click", () => store.undo());
$("redo").addEventListener("click", () => store.redo());
store.watch(["change"], () => {
  $("undo").disabled = !store.past.length;
  $("redo").disabled = !store.future.length;
});
addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  const inOwnBox = event.target.matches('input:not([type="radio"], [type="checkbox"], #inspector *)');
  if (inOwnBox || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) store.redo();
  else store.undo();
});
