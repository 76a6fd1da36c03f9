// What every page shares: the browser's time zone, countdowns, copying, and failed requests.
(() => {
  "use strict";

  const toasts = document.getElementById("toasts");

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

  function complain(text) {
    const toast = Object.assign(document.createElement("p"), { className: "toast error", role: "alert" });
    toast.textContent = text;
    toasts.replaceChildren(toast);
  }

  const saves = (event) => event.detail.requestConfig.verb === "post";
  document.addEventListener("htmx:beforeRequest", (event) => {
    // News would carry the page away before its reader learnt that something was not saved.
    if (toasts.querySelector("[data-stale]") && event.target.matches(".pulse")) event.preventDefault();
    else if (saves(event)) toasts.replaceChildren();
  });
  // A reload would cancel the link or form that is on its way. A download leaves the page where it
  // is, so news is heeded again after a while.
  let leavingUntil = 0;
  addEventListener("beforeunload", () => (leavingUntil = Date.now() + 15_000));
  // The bar that shows a page on its way. Back may bring this one out of the browser's cache.
  addEventListener("beforeunload", () => document.body.classList.add("leaving"));
  addEventListener("pageshow", () => document.body.classList.remove("leaving"));
  document.body.addEventListener("animationend", ({ animationName }) => {
    if (animationName === "waiting") document.body.classList.remove("leaving");
  });
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const moves = ["HX-Refresh", "HX-Redirect"].some((name) => event.detail.xhr.getResponseHeader(name));
    if (moves && !saves(event) && Date.now() < leavingUntil) event.preventDefault();
  });
  document.addEventListener("htmx:sendError", (event) => {
    if (saves(event)) complain("That was not saved: the site cannot be reached. Try again.");
  });
  document.addEventListener("htmx:responseError", (event) => {
    const { status } = event.detail.xhr;
    if (status === 401) complain("You have been signed out. Reload the page to sign in.");
    else if (saves(event)) complain(`That was not saved (error ${status}). Reload the page and try again.`);
  });
})();
