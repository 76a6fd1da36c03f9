// The site as an app on a home screen, where it has no browser around it.
(() => {
  "use strict";

  // The system's bars take the colour of the page's header, in whatever theme and scheme.
  function tint() {
    const paper = getComputedStyle(document.documentElement).getPropertyValue("--paper");
    document.querySelector('meta[name="theme-color"]').content = paper;
  }
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", tint);
  tint();

  // A tab has the browser's own offline page and reload button, so it needs no worker.
  if (matchMedia("(display-mode: standalone)").matches) {
    navigator.serviceWorker?.register(document.currentScript.dataset.worker);
  }
})();
