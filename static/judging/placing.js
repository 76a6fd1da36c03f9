// Keeps a ruling's place in the form and on the map in step.
(() => {
  "use strict";

  const place = document.querySelector("select[name=canton]");

  function show() {
    for (const canton of document.querySelectorAll("#map .cantons [data-canton]")) {
      canton.classList.toggle("picked", canton.dataset.canton === place.value);
    }
    if (place.value) document.dispatchEvent(new CustomEvent("map:show", { detail: { canton: place.value } }));
  }

  document.addEventListener("map:tap", ({ detail }) => {
    if (!detail.canton) return;
    const option = [...place.options].find(({ value }) => value === detail.canton);
    document.getElementById("placed").textContent = option ? `Chosen: ${option.text}.` : "That canton is occupied or impassable. Tap another.";
    if (!option) return;
    option.selected = true;
    show();
  });
  place.addEventListener("change", show);
  addEventListener("load", show);
})();
