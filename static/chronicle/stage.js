// Draws one moment of a chronicle's replay. chronicle/replay.py explains the numbers.
class Stage {
  constructor(map, reel) {
    this.reel = reel;
    const lands = map.querySelector(".lands");
    const copy = (look) => {
      const layer = lands.cloneNode(true);
      layer.setAttribute("class", look);
      lands.after(layer);
      return [...layer.children];
    };
    this.veils = copy("veils fog");
    this.hatches = copy("hatches");
    this.washes = [...lands.children];
    for (const wash of this.washes) wash.classList.add("wash");

    const pieces = map.querySelector(".pieces");
    const [forts, counters, battles] = [0, 1, 2].map(() => Stage.add(pieces, "g"));
    this.battles = battles;
    this.forts = reel.cantons.map(([, x, y, value]) => value && this.fort(forts, x, y, value));
    this.counters = reel.legions.map(([, seat]) => this.counter(counters, seat));
  }

  static add(parent, tag, attributes = {}) {
    const element = document.createElementNS(parent.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return parent.appendChild(element);
  }

  static glyph(parent, attributes) {
    return Stage.add(Stage.add(parent, "g", attributes), "g", { class: "glyph" });
  }

  fort(layer, x, y, value) {
    const glyph = Stage.glyph(layer, { class: "fort", transform: `translate(${x} ${y})` });
    const walls = Stage.add(glyph, "path", { d: this.reel.fort });
    const text = Stage.add(glyph, "text", { y: 4 });
    text.textContent = value;
    return { walls, text };
  }

  counter(layer, seat) {
    const { colour, ink, emblem } = this.reel.states[seat];
    const glyph = Stage.glyph(layer, { class: "counter gone" });
    Stage.add(glyph, "rect", { x: -23, y: -11, width: 46, height: 22, rx: seat ? 3 : 11, fill: colour });
    Stage.add(glyph, "use", { href: `#${emblem}`, x: -20, y: -8, width: 16, height: 16, fill: ink });
    return {
      glyph,
      piece: glyph.parentNode,
      men: Stage.add(glyph, "text", { x: 9, y: 4, fill: ink }),
      date: Stage.add(glyph, "text", { class: "date", y: -15 }),
      title: Stage.add(glyph.parentNode, "title"),
    };
  }

  // Frames hold only what changed, so a moment is the sum of those up to it.
  show(turn, eyes) {
    const lands = this.reel.cantons.map(() => 0);
    const counters = this.reel.legions.map(() => [-1]);
    for (const frame of this.reel.frames.slice(0, turn + 1)) {
      const [pairs, fours] = [frame.lands[eyes], frame.counters[eyes]];
      for (let at = 0; at < pairs.length; at += 2) lands[pairs[at]] = pairs[at + 1];
      for (let at = 0; at < fours.length; at += 4) counters[fours[at]] = fours.slice(at + 1, at + 4);
    }
    lands.forEach((look, canton) => this.paint(canton, look >> 1, look & 1));
    counters.forEach((counter, legion) => this.place(legion, ...counter));
    this.battles.replaceChildren();
    for (const canton of this.reel.frames[turn].battles) this.battle(canton);
  }

  paint(canton, seat, fogged) {
    const { colour, ink } = this.reel.states[seat];
    this.washes[canton].style.color = seat ? colour : "transparent";
    this.hatches[canton].setAttribute("fill", seat ? `url(#replay-hatch${seat})` : "none");
    this.veils[canton].classList.toggle("veiled", Boolean(fogged));
    if (!this.forts[canton]) return;
    this.forts[canton].walls.setAttribute("fill", colour);
    this.forts[canton].text.setAttribute("fill", ink);
  }

  place(legion, canton, strength, seen) {
    const { glyph, piece, men, date, title } = this.counters[legion];
    // One that comes into sight appears where it is. It must not slide there from where it was.
    piece.classList.toggle("arriving", piece.classList.contains("gone"));
    piece.classList.toggle("gone", canton < 0);
    if (canton < 0) return;
    const [place, x, y, , raised] = this.reel.cantons[canton];
    const [name, seat] = this.reel.legions[legion];
    piece.style.transform = `translate(${x}px, ${y}px)`;
    piece.classList.toggle("remembered", seen >= 0);
    glyph.classList.toggle("raised", Boolean(raised));
    men.textContent = strength;
    date.textContent = seen < 0 ? "" : seen ? `turn ${seen}` : "at the start";
    title.textContent = `${name} (${this.reel.states[seat].name}), ${strength} men at ${place}`;
  }

  battle(canton) {
    const [place, x, y] = this.reel.cantons[canton];
    const glyph = Stage.glyph(this.battles, { class: "battle", transform: `translate(${x} ${y})` });
    Stage.add(glyph, "circle", { cx: -32, cy: -14, r: 12 });
    Stage.add(glyph, "use", { href: "#battle", x: -40, y: -22, width: 16, height: 16 });
    Stage.add(glyph.parentNode, "title").textContent = `Battle at ${place}`;
  }
}
