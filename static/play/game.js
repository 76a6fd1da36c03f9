// A march is two taps: the legion, then one of the cantons that light up. The server works out every route.
(() => {
  "use strict";

  const MARKS = ["chosen", "picked", "reach", "reach-forced", "reach-battle"];
  const card = document.getElementById("card");
  let chosen = null;
  // Taps are saved one after another, each into the sheet as the last one left it.
  let saving = Promise.resolve();

  // Looked up once, as a page with a card never swaps its map. A search for each would slow a tap.
  const grounds = new Map([...document.querySelectorAll("#map .cantons [data-canton]")].map((x) => [x.dataset.canton, x]));
  const marked = new Set();

  function mark(element, name) {
    if (!element) return;
    element.classList.add(name);
    marked.add(element);
  }

  // htmx rejects when a request fails or is replaced. The site's script reports the failures.
  const ask = (...request) => htmx.ajax(...request).catch(() => {});

  // False if a listener objects.
  const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail, cancelable: true }));

  function routesOf(legion) {
    const reach = JSON.parse(document.getElementById("reach")?.textContent ?? "{}");
    return new Map(Object.hasOwn(reach, legion) ? Object.entries(reach[legion]) : []);
  }

  function letGo() {
    chosen = null;
    for (const element of marked) element.classList.remove(...MARKS);
    marked.clear();
    announce("legion:released");
    if (!card) return;
    htmx.trigger(card, "htmx:abort");
    card.replaceChildren();
  }

  function choose(legion, routes) {
    chosen = { legion, routes };
    mark(document.querySelector(`#map [data-legion="${CSS.escape(legion)}"]`), "chosen");
    for (const [canton, [, forced, battle]] of routes) {
      mark(grounds.get(canton), "reach");
      if (forced) mark(grounds.get(canton), "reach-forced");
      if (battle) mark(grounds.get(canton), "reach-battle");
    }
    announce("legion:chosen", { legion });
  }

  function march(legion, [path, forced]) {
    const values = { order: JSON.stringify({ order: "march", legion, path, forced }) };
    const save = () => {
      const sheet = document.getElementById("sheet");
      return ask("POST", sheet.dataset.give, { source: sheet, values });
    };
    saving = saving.then(save);
  }

  document.addEventListener("map:tap", ({ detail: { canton, legion } }) => {
    const was = chosen;
    const routes = routesOf(legion);
    // A tap on another of one's own counters chooses it; a tap on the ground beside it marches there.
    const marching = was?.routes.has(canton) && !routes.size;
    if (marching && !announce("legion:marching", { canton })) return;
    letGo();
    if (!canton || !card || (was && was.legion === legion)) return;
    if (marching) return march(was.legion, was.routes.get(canton));
    if (routes.size) choose(legion, routes);
    else mark(grounds.get(canton), "picked");
    ask("GET", card.dataset.url, { source: card, target: card, values: { id: canton, legion: was?.legion ?? "" } });
  });

  document.addEventListener("click", ({ target }) => {
    if (target.closest(".dismiss")) letGo();
    const canton = target.closest("[data-show]")?.dataset.show;
    if (canton) document.dispatchEvent(new CustomEvent("map:show", { detail: { canton } }));
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && letGo());

  // A link in a message opens the map at its canton.
  const linked = new URLSearchParams(location.search).get("canton");
  if (grounds.has(linked)) {
    window.addEventListener("load", () => {
      for (const name of ["map:show", "map:tap"]) {
        document.dispatchEvent(new CustomEvent(name, { detail: { canton: linked } }));
      }
    });
  }
})();
