// What a tap or a drag on the map does with each tool.
import { $, chosen, say } from "./dom.js";
import { addTown, amend, around, cut, erase, join, neighboursOf, rounded } from "./edits.js";
import { rename, strongholdOf } from "./inspector.js";
import { store } from "./store.js";

const nameOf = (id) => store.map.cantons.get(id).name;

function brush(daub) {
  function stroke(spots, gesture) {
    const touched = new Set(spots.map((spot) => spot.canton).filter((id) => store.map.cantons.has(id)));
    const covered = [...touched].flatMap((id) => [...around(store.map, id, Number(chosen("brush")))]);
    store.change((map) => covered.forEach((id) => daub(map, id)), gesture);
  }
  return {
    tap: (spot) => stroke([spot], null),
    grab(spot) {
      const gesture = Symbol();
      stroke([spot], gesture);
      return (spots) => stroke(spots, gesture);
    },
  };
}

const towns = {
  tap({ canton, point }) {
    const { width, height } = store.map.canvas;
    if (canton && !store.map.cantons.get(canton).shape) return store.select(canton);
    if (point[0] < 0 || point[1] < 0 || point[0] > width || point[1] > height) return say("That is off the map.");
    const last = $("chain").checked && store.selected?.id;
    let town;
    store.change((map) => {
      town = addTown(map, point);
      if (last) join(map, last, town, "road");
    });
    store.select(town);
    rename();
  },
  grab({ canton, point: start }) {
    const town = store.map.cantons.get(canton);
    if (!town || town.shape) return null;
    const gesture = Symbol();
    store.select(canton);
    return (spots) => {
      const at = rounded(spots.at(-1).point.map((n, axis) => town.at[axis] + n - start[axis]));
      store.change((map) => amend(map, canton, { at }), gesture);
    };
  },
};

// The first end of a link, once it has been clicked.
let from = null;

const links = {
  take: () => (from = null),
  tap({ canton }) {
    const first = store.map.cantons.get(from);
    from = !first && canton;
    store.select(from);
    if (from) return say(`Now click the canton to join to ${nameOf(from)}, or to cut from it.`);
    if (!canton || canton === first.id) return say("");
    const joined = neighboursOf(first).includes(canton);
    store.change((map) => (joined ? cut(map, first.id, canton) : join(map, first.id, canton, chosen("link"))));
    say(`${first.name} and ${nameOf(canton)} are ${joined ? "no longer" : "now"} neighbours.`);
  },
};

const strongholds = {
  tap({ canton }) {
    if (canton && !store.map.cantons.get(canton).stronghold) {
      if (!$("new-men").reportValidity()) return;
      const stronghold = strongholdOf(Number($("new-value").value), Number($("new-men").value));
      store.change((map) => amend(map, canton, { stronghold }));
    }
    store.select(canton);
    if (canton) rename();
  },
};

export const TOOLS = {
  picture: {},
  select: { tap: ({ canton }) => store.select(canton) },
  towns,
  links,
  terrain: brush((map, id) => amend(map, id, { terrain: chosen("paint-terrain") })),
  owners: brush((map, id) => amend(map, id, { owner: chosen("paint-owner") || null })),
  strongholds,
  erase: brush(erase),
};
