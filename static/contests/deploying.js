// Turns the deployment form's plain fields into tokens to tap and drag. The fields hold the truth.
(() => {
  "use strict";

  const FILES = 5;
  const BRIGADES = 10;
  const DRAG_PIXELS = 6;
  const LINES = ["rear", "centre", "front"];
  const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

  class Cell {
    constructor(element) {
      Object.assign(this, element.dataset);
      [this.select, this.input] = element.children;
      this.select.hidden = this.input.hidden = true;
      this.button = Object.assign(document.createElement("button"), { type: "button" });
      element.append(this.button);
      // A hidden field that the browser thinks invalid would stop the form without a word.
      this.input.removeAttribute("min");
      this.input.value = this.brigade?.strength ?? "";
    }

    get brigade() {
      const strength = Math.max(1, Math.round(this.input.value));
      return this.select.value ? { stance: this.select.value, strength } : null;
    }

    set brigade(brigade) {
      this.select.value = brigade?.stance ?? "";
      this.input.value = brigade?.strength ?? "";
    }

    draw(chosen) {
      const { brigade, button } = this;
      button.replaceChildren();
      button.ariaPressed = chosen;
      button.ariaLabel = `${this.label}: ${brigade ? `${brigade.stance}, strength ${brigade.strength}` : "empty"}`;
      if (!brigade) return;
      const className = `token ${brigade.stance}${brigade.strength > 99 ? " long" : ""}`;
      button.append(Object.assign(document.createElement("span"), { className, textContent: brigade.strength }));
    }
  }

  class Planner {
    chosen = null;
    swapping = false;

    constructor(root) {
      this.root = root;
      this.limits = root.dataset;
      this.cells = this.all("[data-cell]").map((element) => new Cell(element));
      root.addEventListener("click", (event) => this.press(event));
      for (const cell of this.cells) {
        cell.button.addEventListener("keydown", (event) => this.key(cell, event));
        cell.button.addEventListener("pointerdown", (event) => this.drag(cell, event));
      }
      this.draw();
    }

    one = (selector) => this.root.querySelector(selector);
    all = (selector) => [...this.root.querySelectorAll(selector)];
    cellOf = (element) => this.cells.find((cell) => cell.button === element);
    count = (test) => this.cells.filter((cell) => cell.brigade && test(cell)).length;

    get brigades() {
      return this.cells.map((cell) => cell.brigade).filter(Boolean);
    }

    get pointsLeft() {
      return this.brigades.reduce((left, { strength }) => left - strength + 1, +this.limits.points);
    }

    press(event) {
      const button = event.target.closest("button");
      if (!button || button.name === "coach" || "send" in button.dataset) return;
      event.preventDefault();
      const { stance, add } = button.dataset;
      if (button.name === "layout") this.arrange(button);
      else if (stance) this.setStance(stance);
      else if (add) this.strengthen(+add);
      else if ("swap" in button.dataset) this.swapping = !this.swapping;
      else if (event.timeStamp !== this.droppedAt) this.tap(this.cellOf(button));
      this.changed();
    }

    tap(cell) {
      if (this.chosen && (this.swapping || !cell.brigade)) this.move(this.chosen, cell);
      else this.chosen = cell.brigade && cell !== this.chosen ? cell : null;
    }

    move(from, to) {
      [from.brigade, to.brigade] = [to.brigade, from.brigade];
      this.chosen = to;
      this.swapping = false;
    }

    setStance(stance) {
      this.chosen.brigade = { ...this.chosen.brigade, stance };
    }

    mayAdd(points) {
      if (!this.chosen || !this.limits.points) return false;
      const { strength } = this.chosen.brigade;
      return points < 0 ? strength > 1 : strength < this.limits.mostStrength && this.pointsLeft > 0;
    }

    strengthen(points) {
      const { stance, strength } = this.chosen.brigade;
      if (this.mayAdd(points)) this.chosen.brigade = { stance, strength: strength + points };
    }

    // A formation moves the brigades as they are. The coach's layout replaces them.
    arrange(button) {
      const kept = button.dataset.formation && this.brigades.length === BRIGADES ? this.brigades : [];
      for (const cell of this.cells) cell.brigade = null;
      button.value.split(" ").forEach((entry, rank) => {
        const [name, stance, strength] = entry.split(":");
        this.cells.find(({ cell }) => cell === name).brigade = kept[rank] ?? { stance, strength };
      });
      this.chosen = null;
      this.swapping = false;
      if ("take" in button.dataset) this.one(".planning").scrollIntoView({ block: "nearest" });
    }

    key(cell, event) {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const stance = { a: "attack", d: "defend" }[event.key.toLowerCase()];
      const points = { "+": 1, "=": 1, "-": -1 }[event.key];
      if (event.key in STEPS) this.step(cell, STEPS[event.key], event.shiftKey);
      else if (cell.brigade && (stance || points)) {
        this.chosen = cell;
        if (stance) this.setStance(stance);
        else this.strengthen(points);
      } else return;
      event.preventDefault();
      this.changed();
    }

    step(cell, [down, right], carrying) {
      const index = this.cells.indexOf(cell);
      const file = (index % FILES) + right;
      const next = file >= 0 && file < FILES && this.cells[index + down * FILES + right];
      if (!next) return;
      if (carrying && cell.brigade) this.move(cell, next);
      next.button.focus();
    }

    drag(cell, start) {
      const token = cell.button.firstChild;
      if (!token || start.button) return;
      const dragging = new AbortController();
      const on = (type, listener) => cell.button.addEventListener(type, listener, { signal: dragging.signal });
      cell.button.setPointerCapture(start.pointerId);
      on("pointermove", (event) => {
        const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
        if (Math.hypot(x, y) > DRAG_PIXELS) token.classList.add("dragged");
        if (token.matches(".dragged")) token.style.translate = `${x}px ${y}px`;
      });
      // Or a quick drag counts as a fling, and the next tap is spent on stopping it.
      on("touchmove", (event) => event.preventDefault());
      on("pointerup", (event) => {
        dragging.abort();
        if (!token.matches(".dragged")) return;
        const under = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-cell]");
        const end = this.cellOf(under?.lastChild);
        if (end && end !== cell) {
          this.move(cell, end);
          // The click that ends a drag comes at the same instant, and is not a tap.
          this.droppedAt = event.timeStamp;
        }
        this.changed();
      });
      on("pointercancel", () => {
        dragging.abort();
        this.draw();
      });
    }

    // Whether the wings could be placed to make it, with one cell of each wing in each line.
    canMake(formation) {
      const wings = ["left", "right"].map((wing) => this.count(({ zone }) => zone === wing));
      const needs = formation.split("-").map((size, n) => size - this.count(({ zone }) => zone === LINES[n]));
      const lines = (least) => needs.filter((need) => need >= least).length;
      return needs.every((need) => need >= 0 && need <= 2) && lines(2) <= Math.min(...wings);
    }

    fault(attackers) {
      const { piece, mostAttackers } = this.limits;
      if (this.brigades.length !== BRIGADES) return `A side has ${BRIGADES} ${piece}s. Pick a formation to begin again.`;
      if (attackers > mostAttackers) return `At most ${mostAttackers} ${piece}s may attack, not ${attackers}.`;
      if (this.pointsLeft < 0) return `You have spent ${-this.pointsLeft} more points than you have.`;
      if (this.all("[data-formation]").some(({ dataset }) => this.canMake(dataset.formation))) return "";
      return "That makes no formation. From the back, the lines need 3 to 5, 2 to 5 and 1 to 4, counting the wings.";
    }

    prompt() {
      const { piece } = this.limits;
      if (this.swapping) return `Tap the ${piece} to change places with.`;
      return this.chosen ? "Tap an empty place to move it there." : `Tap a ${piece} to give it orders, or drag it into place.`;
    }

    changed() {
      this.one("[data-refusal]")?.remove();
      this.draw();
    }

    draw() {
      const { chosen, limits } = this;
      for (const cell of this.cells) cell.draw(cell === chosen);
      const shape = LINES.map((name) => this.count(({ line }) => line === name)).join("-");
      for (const chip of this.all("[data-formation]")) chip.ariaCurrent = chip.dataset.formation === shape ? "true" : null;
      const attackers = this.count(({ brigade }) => brigade.stance === "attack");
      const points = limits.points ? `Points left: ${this.pointsLeft} of ${limits.points} · ` : "";
      this.one("[data-tally]").textContent = `${points}Attackers: ${attackers} of ${limits.mostAttackers}`;
      const fault = this.fault(attackers);
      Object.assign(this.one("[data-fault]"), { textContent: fault, hidden: !fault });
      this.one("[data-unspent]").hidden = !(this.pointsLeft > 0);
      this.one("[data-send]").disabled = Boolean(fault);
      this.one("[data-prompt]").textContent = this.prompt();
      for (const button of this.all(".inspector button")) {
        const { stance, add } = button.dataset;
        button.disabled = add ? !this.mayAdd(+add) : !chosen;
        if (!add) button.ariaPressed = stance ? chosen?.brigade.stance === stance : this.swapping;
      }
    }
  }

  htmx.onLoad(() => {
    for (const root of document.querySelectorAll("[data-deploying]")) root.planner ??= new Planner(root);
  });
})();
