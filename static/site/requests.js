// Requests on their way, and those that fail.
(() => {
  "use strict";

  const toasts = document.getElementById("toasts");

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
  // The same bar for a form or a button. To find them with :has() would search a large map at each change.
  let awaited = 0;
  const count = (more) => document.body.classList.toggle("awaiting", (awaited += more) > 0);
  document.addEventListener("htmx:beforeSend", ({ target, detail }) => {
    if (!target.matches("form, button")) return;
    count(1);
    detail.xhr.addEventListener("loadend", () => count(-1));
  });
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const moves = ["HX-Refresh", "HX-Redirect"].some((name) => event.detail.xhr.getResponseHeader(name));
    if (moves && !saves(event) && Date.now() < leavingUntil) event.preventDefault();
  });

  // An impatient second press would found a second campaign.
  let sent = {};
  addEventListener("submit", (event) => {
    if (event.defaultPrevented || event.target.getAttribute("method") !== "post") return;
    const isSame = event.target === sent.target && event.submitter === sent.submitter;
    // A later listener may have held the first back, to send it again when it is ready.
    if (isSame && !sent.defaultPrevented && event.timeStamp < sent.timeStamp + 5_000) event.preventDefault();
    else sent = event;
  });
  addEventListener("pageshow", () => (sent = {}));

  document.addEventListener("htmx:sendError", (event) => {
    if (saves(event)) complain("That was not saved: the site cannot be reached. Try again.");
    // A poll fails in silence, but a tap should not.
    else if (navigator.userActivation?.isActive && Date.now() > leavingUntil) {
      complain("The site cannot be reached. Check your connection.");
    }
  });
  const CAUSES = {
    403: "this page has expired, or that is not yours to do",
    404: "what it was about is gone",
    413: "it is too large",
  };
  document.addEventListener("htmx:responseError", (event) => {
    const { status } = event.detail.xhr;
    const cause = CAUSES[status] ?? (status >= 500 ? "the site is in trouble" : "the site could not read it");
    if (status === 401) complain("You have been signed out. Reload the page to sign in.");
    else if (saves(event)) complain(`That was not saved: ${cause}. Reload the page and try again.`);
  });
})();
