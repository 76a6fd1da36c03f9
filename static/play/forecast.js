// Forecasts for the sheet, and for each lit canton before its march is given.
(() => {
  "use strict";

  const box = document.getElementById("foresight");
  if (!box) return;
  const told = box.querySelector(".told");
  const asking = box.querySelector("input");
  const button = box.querySelector("button");
  const map = document.getElementById("map");
  const ASKING = "forecast-before-marching";

  // The chosen legion, the cantons in its reach, their forecasts once they come, and the one being weighed.
  let legion = null;
  let lit = [];
  let forecasts = null;
  let weighed = null;

  // Not through htmx, which would drop an order given while the sheet had a request open.
  async function fetched(address, query = {}) {
    const url = new URL(address, location);
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
    try {
      const response = await fetch(url, { headers: { "HX-Request": "true" } });
      if (!response.ok) return [];
      return [...new DOMParser().parseFromString(await response.text(), "text/html").body.children];
    } catch {
      return [];
    }
  }

  async function fillSheet() {
    const sheet = document.getElementById("sheet");
    if (!sheet.querySelector(".rehearsed")) return;
    for (const part of await fetched(box.dataset.sheet)) {
      sheet.querySelector(`[data-forecast="${part.dataset.for}"]`)?.after(...part.children);
    }
  }

  async function loadMarches() {
    const mine = (forecasts = { cards: null });
    // The lit cantons are painted first.
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    if (mine !== forecasts) return;
    const cards = await fetched(box.dataset.marches, { legion });
    mine.cards = new Map(cards.map((card) => [card.dataset.goal, card]));
    if (mine !== forecasts) return;
    for (const [canton, card] of mine.cards) ground(canton)?.setAttribute("aria-label", card.firstElementChild.textContent);
    tell(weighed);
  }

  const ground = (canton) => lit.find((each) => each.dataset.canton === canton);
  const tap = (detail) => document.dispatchEvent(new CustomEvent("map:tap", { detail }));

  function tell(canton) {
    weighed = ground(canton) ? canton : null;
    if (!weighed) return told.replaceChildren();
    const { cards } = forecasts;
    told.replaceChildren(cards ? (cards.get(canton) ?? "The forecast could not be fetched.") : "Working it out…");
  }

  function hold(canton) {
    for (const each of lit) each.classList.toggle("weighed", each.dataset.canton === canton);
    box.classList.toggle("weighing", Boolean(canton));
    button.hidden = !canton;
    tell(canton);
  }

  function makeButton(element, label) {
    for (const [name, value] of Object.entries({ tabindex: 0, role: "button", "aria-label": label })) {
      element.setAttribute(name, value);
    }
  }

  document.addEventListener("legion:chosen", ({ detail }) => {
    legion = detail.legion;
    box.hidden = false;
    lit = [...map.querySelectorAll(".reach")];
    for (const each of lit) makeButton(each, "March here");
    loadMarches();
  });

  document.addEventListener("legion:released", () => {
    legion = forecasts = null;
    box.hidden = true;
    hold(null);
    for (const each of lit.splice(0)) {
      for (const name of ["tabindex", "role", "aria-label"]) each.removeAttribute(name);
    }
  });

  // With the box ticked, the first tap on a canton shows its forecast and the second marches.
  document.addEventListener("legion:marching", (event) => {
    const { canton } = event.detail;
    if (!asking.checked || !asking.offsetParent || ground(canton)?.matches(".weighed")) return;
    event.preventDefault();
    hold(canton);
  });
  button.addEventListener("click", () => tap({ canton: weighed, legion: null }));
  asking.checked = Boolean(localStorage.getItem(ASKING));
  asking.addEventListener("change", () => {
    localStorage.setItem(ASKING, asking.checked ? "yes" : "");
    hold(null);
  });

  function cantonOf(element) {
    const { canton, at } = element.closest("[data-canton], [data-at]")?.dataset ?? {};
    return canton ?? at;
  }

  for (const name of ["pointerover", "pointerleave"]) {
    map.addEventListener(name, ({ target, pointerType }) => {
      if (pointerType !== "touch" && button.hidden) tell(cantonOf(target));
    });
  }

  // On the document, since Chromium makes any SVG element that listens for focus a tab stop.
  document.addEventListener("focusin", ({ target }) => {
    if (!target.matches("#map :focus-visible")) return;
    const canton = cantonOf(target);
    document.dispatchEvent(new CustomEvent("map:show", { detail: { canton } }));
    if (button.hidden) tell(canton);
  });

  // Focus is for the keyboard. To take it and lose it in one tap lays a large map out twice.
  map.addEventListener("mousedown", (event) => event.preventDefault());

  map.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    const from = map.querySelector(".chosen");
    tap({ canton: cantonOf(event.target), legion: event.target.dataset.legion ?? null });
    if (event.target.matches(".chosen")) lit[0]?.focus();
    else if (!legion) from?.focus();
  });

  map.setAttribute("role", "group");
  for (const each of map.querySelectorAll(".legion.own")) makeButton(each, each.querySelector("title").textContent);

  document.addEventListener("htmx:load", ({ target }) => {
    if (target.id !== "sheet") return;
    fillSheet();
    if (legion) loadMarches();
  });
  fillSheet();
})();
