// Replays a clash or a duel: hides its steps and its ending, and gives them back one at a time.
const all = (root, selector) => [...root.querySelectorAll(selector)];

function go(replay, where) {
  const steps = all(replay, "[data-step]");
  if (where === "next") steps.find((step) => step.hidden).hidden = false;
  else for (const step of steps) step.hidden = where === "start";
  replay.ariaLive = where === "end" ? null : "polite";

  const over = !steps.some((step) => step.hidden);
  for (const part of all(replay, "[data-ending], [data-go=start]")) part.hidden = !over;
  replay.querySelector("[data-stepper]").hidden = over;
  // The last step stays in sight, though the button that began the replay may be far above it.
  replay.querySelector(`[data-go=${over ? "start" : "next"}]`).focus({ preventScroll: true });
  (over ? steps.at(-1) : replay.querySelector("[data-stepper]"))?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-steps] [data-go]");
  if (button) go(button.closest("[data-steps]"), button.dataset.go);
});
