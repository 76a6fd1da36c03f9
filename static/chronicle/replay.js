// The replay's controls. It never starts by itself.
(() => {
  "use strict";

  const TURN_MS = 1800;

  const reel = JSON.parse(document.getElementById("reel").textContent);
  const theatre = document.querySelector(".theatre");
  const [slider, eyes, button, title, news] = ["input", "select", "[data-play]", ".bulletin b", ".bulletin span"]
    .map((selector) => theatre.querySelector(selector));
  const tallies = theatre.querySelectorAll(".tallies span");
  const stage = new Stage(theatre.querySelector(".map"), reel);
  const last = reel.frames.length - 1;
  let timer = null;

  function show(wanted = slider.valueAsNumber) {
    const turn = Math.max(0, Math.min(last, wanted));
    const frame = reel.frames[turn];
    slider.value = turn;
    title.textContent = turn ? `Turn ${turn}` : "The start";
    slider.setAttribute("aria-valuetext", title.textContent);
    news.textContent = frame.news.join(" · ");
    tallies.forEach((tally, seat) => {
      tally.textContent = frame.points[seat].join(" · ").replaceAll("-", "−");
    });
    stage.show(turn, eyes.selectedIndex);
    if (turn === last) pause();
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    button.textContent = "Play";
  }

  function play() {
    timer = setInterval(() => show(slider.valueAsNumber + 1), TURN_MS);
    button.textContent = "Pause";
    show(slider.valueAsNumber === last ? 0 : slider.valueAsNumber + 1);
  }

  const toggle = () => (timer ? pause() : play());

  function go(turn) {
    pause();
    show(turn);
  }

  const step = (by) => go(slider.valueAsNumber + by);
  const keys = { ArrowLeft: () => step(-1), ArrowRight: () => step(1), Home: () => go(0), End: () => go(last), " ": toggle };

  theatre.addEventListener("keydown", (event) => {
    const ownKey = event.target === eyes || (event.key === " " && event.target.matches("button"));
    if (ownKey || event.altKey || event.metaKey || event.ctrlKey || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  });
  // The wheel scrolls the page past the map. A pinch, which comes as Ctrl and the wheel, zooms.
  theatre.addEventListener("wheel", (event) => event.ctrlKey || event.stopPropagation(), { capture: true, passive: true });
  button.addEventListener("click", toggle);
  slider.addEventListener("input", () => go());
  eyes.addEventListener("change", () => show());
  for (const each of theatre.querySelectorAll("[data-step]")) {
    each.addEventListener("click", () => step(Number(each.dataset.step)));
  }
  for (const link of document.querySelectorAll("a[data-turn]")) {
    link.addEventListener("click", () => go(Number(link.dataset.turn)));
  }
  show();
})();
