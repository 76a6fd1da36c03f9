// A set of boxes that holds only so many ticks: one more pushes out the oldest.
(() => {
  "use strict";

  for (const set of document.querySelectorAll("[data-most]")) {
    const { least, most } = set.dataset;
    const boxes = [...set.querySelectorAll("input")];
    let ticked = boxes.filter((box) => box.checked);
    const check = () => boxes[0].setCustomValidity(ticked.length < least ? `Tick ${least} of these.` : "");
    set.addEventListener("change", ({ target }) => {
      ticked = [...ticked.filter((box) => box !== target), target].filter((box) => box.checked);
      while (ticked.length > most) ticked.shift().checked = false;
      check();
    });
    check();
  }
})();
