// Pans and zooms the map in a .map-frame, and reports taps on it.
//
// The map is drawn whole on a sheet that is moved with a CSS transform, so a pan repaints nothing.
// Only when a zoom ends is the sheet resized, and its names and counters set for the new scale.
// It needs lettering.js.
(() => {
  "use strict";

  // In pixels to a unit of the map, on which neighbours lie about 120 apart.
  const TAPPABLE = 0.72;
  const OPENING = 1.05;
  const CLOSEST = 3;
  // Further out than this, even the fewest names run into one another.
  const NAMELESS = 0.09;
  const MARGIN = 90;

  const viewers = new WeakMap();

  // The pages of one campaign keep the place that was last looked at, in a frame of any size.
  const campaign = location.pathname.split("/").slice(0, 3).join("/");
  const remembers = (frame) => frame.closest("[data-keeps-place]");

  class Viewer {
    constructor(frame) {
      this.frame = frame;
      this.window = frame.querySelector(".map-window");
      this.sheet = frame.querySelector(".map-sheet");
      this.selection = d3.select(this.window);
      this.zoom = d3
        .zoom()
        .clickDistance(6)
        .on("zoom", ({ transform }) => this.move(transform))
        .on("end", () => this.redraw());
      frame.classList.add("live");
      this.selection.call(this.zoom).on("dblclick.zoom", null);
      this.window.addEventListener("click", (event) => this.tap(event.target));
      for (const button of frame.querySelectorAll("[data-zoom]")) {
        button.addEventListener("click", () => this.press(button.dataset.zoom));
      }
      new ResizeObserver(() => this.refresh()).observe(this.window);
      new MutationObserver(() => this.refresh()).observe(this.sheet, { childList: true });
    }

    get map() {
      return this.sheet.querySelector("[data-chart]");
    }

    get layers() {
      return this.sheet.querySelectorAll(".map");
    }

    get transform() {
      return d3.zoomTransform(this.window);
    }

    // After a resize or a swap. A hidden frame waits until it has a size.
    refresh() {
      const { clientWidth, clientHeight } = this.window;
      if (!this.map || !clientWidth || !clientHeight) return;
      const { x, y, width, height } = this.layers[0].viewBox.baseVal;
      this.box = { x, y, width, height };
      this.size = [clientWidth, clientHeight];
      this.whole = Math.min(clientWidth / width, clientHeight / height, CLOSEST);
      this.zoom.scaleExtent([this.whole, CLOSEST]).translateExtent([[0, 0], [width, height]]);
      const known = this.chart === this.map.dataset.chart;
      this.chart = this.map.dataset.chart;
      this.drawnAt = null;
      if (this.lettering?.map !== this.map) this.letter();
      if (!known) return this.open();
      this.selection.call(this.zoom.transform, this.transform).call(this.zoom.scaleBy, 1);
    }

    async letter() {
      this.lettering = new Lettering(this.map);
      await this.lettering.takeNames();
      this.showLettering(true);
    }

    showLettering(isMoving = false) {
      const { transform, box } = this;
      const [[left, top], [right, bottom]] = [[0, 0], this.size].map((corner) => transform.invert(corner));
      this.lettering.show([[box.x + left, box.x + right], [box.y + top, box.y + bottom]], transform.k, isMoving);
    }

    // Starts where it was left, or else on the thick of the viewer's own legions.
    open() {
      const last = remembers(this.frame) && JSON.parse(sessionStorage.getItem(campaign));
      if (last) return this.look(...last);
      const points = [...this.map.querySelectorAll(".legion.own")].map((x) => this.pointOf(x));
      if (!points.length) return this.press("fit");
      const spans = [0, 1].map((axis) => {
        const along = points.map((point) => point[axis]);
        return [Math.min(...along) - MARGIN, Math.max(...along) + MARGIN];
      });
      const [wide, high] = spans.map(([low, top]) => top - low);
      const fits = Math.min(this.window.clientWidth / wide, this.window.clientHeight / high);
      const reach = ([x, y]) => points.reduce((sum, p) => sum + Math.hypot(p[0] - x, p[1] - y), 0);
      const centre =
        fits >= TAPPABLE
          ? spans.map(([low, top]) => (low + top) / 2)
          : points.reduce((best, point) => (reach(point) < reach(best) ? point : best));
      this.look(centre, Math.max(TAPPABLE, Math.min(fits, OPENING)));
    }

    look([x, y], scale) {
      this.selection.call(this.zoom.scaleTo, scale).call(this.zoom.translateTo, x, y);
    }

    pointOf(element) {
      const { x, y, width, height } = element.getBBox();
      const placed = element.transform.baseVal;
      const { e, f } = placed.length ? placed[0].matrix : { e: x + width / 2, f: y + height / 2 };
      return [e - this.box.x, f - this.box.y];
    }

    show(canton) {
      const target = this.box && this.map.querySelector(`[data-canton="${CSS.escape(canton)}"]`);
      if (!target) return;
      const point = this.pointOf(target);
      const [x, y] = this.transform.apply(point);
      const inside = (at, size) => at > size * 0.15 && at < size * 0.85;
      const clear = inside(x, this.window.clientWidth) && inside(y, this.window.clientHeight);
      const { k } = this.transform;
      if (!clear || k < TAPPABLE) this.look(point, Math.max(k, TAPPABLE));
    }

    press(button) {
      if (button === "fit") this.look([this.box.width / 2, this.box.height / 2], this.whole);
      else this.selection.call(this.zoom.scaleBy, button === "in" ? 1.5 : 1 / 1.5);
    }

    move({ x, y, k }) {
      const scale = k / (this.drawnAt ?? k);
      this.sheet.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${scale})`;
      // Shrunk any further it cannot be read, and there is ever more of it.
      if (scale > 0.5) this.showLettering(true);
    }

    redraw() {
      const { k } = this.transform;
      if (remembers(this.frame)) {
        const middle = this.size.map((side) => side / 2);
        sessionStorage.setItem(campaign, JSON.stringify([this.transform.invert(middle), k]));
      }
      this.showLettering();
      if (k === this.drawnAt) return;
      this.drawnAt = k;
      this.sheet.style.width = `${this.box.width * k}px`;
      this.sheet.style.height = `${this.box.height * k}px`;
      // Not on the sheet, or every canton would inherit it and be styled again.
      for (const layer of this.layers) {
        layer.style.setProperty("--zoom", k);
        layer.classList.toggle("nameless", k < NAMELESS);
        // The steps of ZOOMS in drawing/names.py.
        layer.dataset.detail = Math.max(0, Math.min(7, Math.floor(2 * Math.log2(k / 0.125))));
      }
      this.move(this.transform);
    }

    // d3-zoom swallows the click that ends a drag, so every click that arrives is a tap.
    tap(target) {
      const piece = target.closest("[data-canton], [data-at]");
      const { canton, at, legion } = piece?.dataset ?? {};
      const detail = { canton: canton ?? at ?? null, legion: legion ?? null };
      (this.map ?? this.frame).dispatchEvent(new CustomEvent("map:tap", { bubbles: true, detail }));
    }
  }

  function adopt() {
    return [...document.querySelectorAll(".map-frame")].map((frame) => {
      if (!viewers.has(frame)) {
        viewers.set(frame, new Viewer(frame));
        viewers.get(frame).refresh();
      }
      return viewers.get(frame);
    });
  }

  document.addEventListener("map:show", ({ detail }) => {
    for (const viewer of adopt()) viewer.show(detail.canton);
  });
  window.addEventListener("beforeprint", () => {
    for (const viewer of adopt()) if (viewer.box) viewer.press("fit");
  });
  for (const swap of ["htmx:afterSwap", "htmx:oobAfterSwap"]) document.addEventListener(swap, adopt);
  adopt();
})();
