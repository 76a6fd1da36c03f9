// A tap on the map works the form beside it, and the map shows what the form holds.
(() => {
  "use strict";

  const form = document.getElementById("aim");
  const choices = [...form.querySelectorAll("[data-name], option:not([value=''])")];
  const cantonsOf = (choice) => (choice.dataset.cantons ? JSON.parse(choice.dataset.cantons) : [choice.value]);
  const isChosen = (choice) => Boolean(choice.checked || choice.selected);
  const show = (canton) => canton && document.dispatchEvent(new CustomEvent("map:show", { detail: { canton } }));

  function paint() {
    const lit = new Set(choices.filter((choice) => choice.matches("input")).flatMap(cantonsOf));
    const chosen = choices.filter(isChosen);
    const picked = new Set(chosen.flatMap(cantonsOf));
    for (const ground of document.querySelectorAll("#map [data-canton]:not([data-legion])")) {
      ground.classList.toggle("reach", lit.has(ground.dataset.canton));
      ground.classList.toggle("picked", picked.has(ground.dataset.canton));
    }
    form.querySelector("output").value = chosen.map((choice) => choice.dataset.name ?? choice.text).join(", ");
  }

  document.addEventListener("map:tap", ({ detail: { canton } }) => {
    const choice = choices.find((each) => cantonsOf(each).includes(canton));
    if (choice?.matches("option")) choice.selected = true;
    else if (choice) {
      choice.checked = choice.type === "radio" || !choice.checked;
      choice.dispatchEvent(new Event("change", { bubbles: true }));
    }
    paint();
  });

  form.addEventListener("change", ({ target, isTrusted }) => {
    paint();
    if (isTrusted) show(cantonsOf(target)[0]);
  });
  document.addEventListener("keyup", paint);
  window.addEventListener("load", () => {
    paint();
    const first = choices.find(isChosen) ?? choices.find((choice) => choice.matches("input"));
    if (first) show(cantonsOf(first)[0]);
  });
})();
