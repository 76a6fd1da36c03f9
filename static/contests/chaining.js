// Chains a champion's moves without a trip to the server, and counts what is left in each pool.
(() => {
  "use strict";

  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const chainOf = (board) => all(board, "select").map(({ value }) => value).filter(Boolean);

  function show(board, chain) {
    const [places, moves] = [all(board, "select"), all(board, "[name=add]")];
    for (const pool of all(board, "[data-pool]")) {
      const own = moves.filter(({ dataset }) => dataset.from === pool.dataset.pool);
      const cost = (key) => Number(own.find(({ value }) => value === key)?.dataset.cost ?? 0);
      const left = chain.reduce((rest, key) => rest - cost(key), Number(pool.dataset.whole));
      pool.querySelector("b").textContent = String(left).replace("-", "−");
      pool.classList.toggle("overspent", left < 0);
      for (const move of own) {
        const dear = cost(move.value) > left || chain.length === places.length;
        move.classList.toggle("dear", dear);
        move.ariaDisabled = dear;
      }
    }
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-chaining] :is([name=add], [data-undo])");
    if (!button) return;
    event.preventDefault();
    const board = button.closest("[data-chaining]");
    const places = all(board, "select");
    if (!button.name) (places.findLast(({ value }) => value) ?? places[0]).value = "";
    else if (!button.matches(".dear")) places.find(({ value }) => !value).value = button.value;
    show(board, chainOf(board));
  });

  function recount() {
    for (const board of all(document, "[data-chaining]")) show(board, chainOf(board));
  }
  document.addEventListener("change", recount);
  // Going back to the page restores its lists, but not the sums.
  addEventListener("pageshow", recount);
  htmx.onLoad(recount);
})();
