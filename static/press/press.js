// Fetches new messages when the reader's bell rings, and helps with writing.
(() => {
  "use strict";

  const listener = document.querySelector("[data-news]");
  let rung = false;

  // Fetching marks messages as read, so a tab that is out of sight waits.
  function catchUp() {
    if (!rung || !listener || document.hidden) return;
    rung = false;
    htmx.ajax("GET", listener.dataset.news, { source: listener, swap: "none" }).catch(() => (rung = true));
  }
  document.addEventListener("visibilitychange", catchUp);
  document.addEventListener("bell", () => {
    rung = true;
    catchUp();
  });

  document.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target.matches(".compose")) listener.scrollTop = 0;
  });

  document.addEventListener("change", ({ target }) => {
    if (!target.matches("[data-cantons]") || !target.value) return;
    const box = target.form.elements.text;
    box.setRangeText(`[[${target.value}]]`, box.selectionStart, box.selectionEnd, "end");
    target.value = "";
    box.focus();
  });

  document.addEventListener("keydown", ({ target, key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) target.closest(".compose")?.requestSubmit();
  });
})();
