// The map as it stands, and as it stood. A change replaces the cantons and legions it touches and
// shares the rest, so that undoing, drawing and saving need only compare identities.
import { $ } from "./dom.js";

const MOST_UNDOS = 100;

export const given = JSON.parse($("given").textContent);
export const liveries = new Map(given.liveries.map((livery) => [livery.id, livery]));

const byId = (parts) => new Map(parts.map((part) => [part.id, part]));

export function differences(before, after) {
  return {
    changed: [...after.values()].filter((part) => before.get(part.id) !== part),
    gone: [...before.keys()].filter((id) => !after.has(id)),
  };
}

const same = (a, b) => a.size === b.size && [...a].every(([id, part]) => b.get(id) === part);

class Store extends EventTarget {
  map = { cantons: byId(given.cantons), legions: byId(given.legions), links: given.links, canvas: given.canvas };
  past = [];
  future = [];
  selection = null;

  // `edit` works on a copy. Changes in a row with the same `gesture` are undone together.
  change(edit, gesture = null) {
    const { map } = this;
    const next = { ...map, cantons: new Map(map.cantons), legions: new Map(map.legions) };
    edit(next);
    const alike = next.links === map.links && next.canvas === map.canvas;
    if (alike && same(next.cantons, map.cantons) && same(next.legions, map.legions)) return;
    if (!gesture || gesture !== this.gesture) this.past = [...this.past.slice(1 - MOST_UNDOS), map];
    this.future = [];
    this.#become(next, gesture);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  get selected() {
    return this.map.cantons.get(this.selection);
  }

  select(id) {
    this.selection = id;
    this.dispatchEvent(new Event("select"));
  }

  // Calls `show` now, and after each of the events.
  watch(events, show) {
    for (const event of events) this.addEventListener(event, show);
    show();
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.map);
    this.#become(from.pop(), null);
  }

  #become(map, gesture) {
    Object.assign(this, { map, gesture });
    this.dispatchEvent(new Event("change"));
  }
}

export const store = new Store();
