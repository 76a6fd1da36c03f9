// Keeps only the lettering near the view on the page, since a zoom lays out all the text that is there.
class Lettering {
  // In pixels: how far a long name may reach from its place, and a little to spare.
  static REACH = 120;
  static terrains = new Map();

  labels = [];

  // The browser has the file already. An empty address means that the page holds the terrain.
  static terrain(url) {
    const read = async () => new DOMParser().parseFromString(await (await fetch(url)).text(), "image/svg+xml");
    if (!Lettering.terrains.has(url)) Lettering.terrains.set(url, url ? read().catch(() => null) : document);
    return Lettering.terrains.get(url);
  }

  // A piece leaves its title behind, for screen readers.
  constructor(map) {
    this.map = map;
    for (const piece of map.querySelectorAll(".stronghold, .sighting")) {
      const { e, f } = piece.transform.baseVal[0].matrix;
      this.labels.push({ home: piece, label: piece.lastChild, spans: [[e, e], [f, f]] });
    }
    for (const date of map.querySelectorAll(".dates > text")) this.add(date.parentNode, date, [date]);
  }

  add(home, label, places) {
    const along = (axis) => places.map((place) => Number(place.getAttribute(axis)));
    const spans = ["x", "y"].map(along).map((all) => [Math.min(...all), Math.max(...all)]);
    this.labels.push({ home, label, spans });
  }

  // A map comes with a <use> for each set of names in the terrain, which is all or nothing. Each gives
  // way to copies of the set's <text> elements, one to a district. A set that cannot be had stays.
  async takeNames() {
    if (document.readyState !== "complete") await new Promise((resolve) => addEventListener("load", resolve));
    for (const use of this.map.querySelectorAll("use.names")) {
      const [url, id] = use.href.baseVal.split("#");
      const set = (await Lettering.terrain(url))?.getElementById(id);
      if (!set) continue;
      const home = document.createElementNS(use.namespaceURI, "g");
      use.replaceWith(home);
      for (const text of document.importNode(set, true).children) {
        // Not on the group: Chromium lays out the content of a <g> that is not displayed.
        text.classList.add(...use.classList);
        this.add(home, text, [...text.children]);
      }
    }
  }

  // The view is a span across and a span down, in the map's units. Nothing goes while it is moving:
  // a finger's events are lost with the piece that it came down on.
  show(view, zoom, isMoving) {
    const reach = Lettering.REACH / zoom;
    for (const { home, label, spans } of this.labels) {
      const isNear = spans.every(([low, top], axis) => low - reach < view[axis][1] && view[axis][0] < top + reach);
      if (isNear && label.parentNode !== home) home.append(label);
      else if (!isNear && !isMoving) label.remove();
    }
  }
}
