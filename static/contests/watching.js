// Plays a zone battle's result one attacker at a time, and lets a standoff's chairs be tapped.
(() => {
  "use strict";

  const BOUT_MILLISECONDS = 900;
  const all = (root, selector) => [...root.querySelectorAll(selector)];

  // Hides the result, and gives back one function for each attacker that shows its part.
  function bouts(battle) {
    const scores = all(battle, "[data-score]");
    for (const part of all(battle, "[data-bout], [data-told], .pip")) part.classList.add("to-come");
    return all(battle, "[data-half]").flatMap((half, side) => {
      scores[side].textContent = 0;
      const [told, pips] = [all(half, "[data-told]"), all(half, ".pip")];
      return all(half, "[data-bout]").map((bout, n) => () => {
        const { bout: fate } = bout.dataset;
        for (const part of [bout, told[n], fate === "saved" && pips.shift()]) part && part.classList.remove("to-come");
        if (fate === "through") scores[side].textContent++;
        battle.querySelector(".now")?.classList.remove("now");
        bout.closest(".zone").classList.add("now");
        return bout.closest(".ground");
      });
    });
  }

  function watch(battle) {
    const [verdict, button] = all(battle, "[data-verdict], [data-replay]");
    const toCome = bouts(battle);
    const timer = setInterval(() => {
      if (toCome.length) toCome.shift()().scrollIntoView({ block: "nearest", behavior: "smooth" });
      else battle.finish();
    }, BOUT_MILLISECONDS);
    verdict.hidden = true;
    button.textContent = "Skip to the result";
    battle.finish = () => {
      clearInterval(timer);
      for (const show of toCome) show();
      battle.querySelector(".now")?.classList.remove("now");
      verdict.hidden = false;
      button.textContent = "Watch again";
      battle.finish = null;
      if (battle.isConnected) verdict.scrollIntoView({ block: "nearest", behavior: "smooth" });
    };
  }

  function markTarget() {
    const target = document.querySelector(".choosing [name=target]:checked")?.value;
    for (const chair of all(document, "[data-chair]")) chair.classList.toggle("aimed-at", chair.dataset.chair === target);
  }

  document.addEventListener("click", ({ target }) => {
    const battle = target.closest("[data-replay]")?.closest("[data-battle]");
    if (battle) battle.finish ? battle.finish() : watch(battle);
    const chair = target.closest("[data-chair]")?.dataset.chair;
    all(document, ".choosing [name=target]").find(({ value }) => value === chair)?.click();
  });
  // Bots answer so fast that a double click's second half would choose for the next round.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest(".choosing button")) event.preventDefault();
  });
  document.addEventListener("change", markTarget);

  htmx.onLoad(() => {
    for (const battle of all(document, "[data-watch]")) {
      delete battle.dataset.watch;
      if (!matchMedia("(prefers-reduced-motion)").matches) watch(battle);
    }
  });
})();
