// What every page shares: the browser's time zone, countdowns and copying.
(() => {
  "use strict";

  for (const input of document.querySelectorAll("[data-time-zone]")) {
    input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  }

  // Counted from the seconds that the server gave, so a wrong clock here cannot mislead.
  function tick() {
    for (const clock of document.querySelectorAll("[data-countdown]")) {
      clock.ends ??= Date.now() + clock.dataset.countdown * 1000;
      const seconds = Math.max(0, Math.round((clock.ends - Date.now()) / 1000));
      const parts = [
        [Math.floor(seconds / 86400), "d"],
        [Math.floor(seconds / 3600) % 24, "h"],
        [Math.floor(seconds / 60) % 60, "min"],
        [seconds % 60, "s"],
      ];
      const first = parts.findIndex(([amount]) => amount);
      const shown = parts.slice(first, first + (seconds < 600 || seconds >= 3600 ? 2 : 1));
      clock.textContent = seconds ? shown.map((part) => part.join(" ")).join(" ") : "No time";
    }
  }
  setInterval(tick, 1000);
  tick();

  document.addEventListener("click", ({ target }) => {
    const copier = target.closest("[data-copy]");
    if (copier) {
      const source = document.querySelector(copier.dataset.copy);
      source.select();
      navigator.clipboard?.writeText(source.value).then(() => (copier.textContent = "Copied"));
    }
    if (target.closest("[data-print]")) print();
    if (target.matches(".toast:not([data-stale])")) target.remove();
  });

  // htmx gives the focus back to an element with the same id. Failing that, it goes to the nearest
  // part of the page that is still there, so that a keyboard need not start again from the top.
  let around = [];
  document.addEventListener("htmx:beforeSwap", () => {
    around = [];
    let part = document.querySelector(":focus-visible");
    for (; part; part = part.parentElement) if (part.id) around.push(part.id);
  });
  document.addEventListener("htmx:afterSwap", () => {
    const part = around.map((id) => document.getElementById(id)).find(Boolean);
    if (!part || document.activeElement !== document.body) return;
    if (part.tabIndex < 0) part.tabIndex = -1;
    part.focus({ preventScroll: true });
  });
})();
