// Keeps the twist's place in the form and on the map in step.
(() => {
  "use strict";

  const place = document.querySelector("select[name=canton]");

  function show() {
    for (const canton of document.querySelectorAll("#map .cantons [data-canton]")) {
      canton.classList.toggle("placed", canton.dataset.canton === place.value);
    }
    if (place.value) document.dispatchEvent(new CustomEvent("map:show", { detail: { canton: place.value } }));
  }

  document.addEventListener("map:tap", ({ detail }) => {
    if (![...place.options].some(({ value }) => value && value === detail.canton)) return;
    place.value = detail.canton;
    show();
  });
  place.addEventListener("change", show);
  addEventListener("load", show);
})();
