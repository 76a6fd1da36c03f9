// The geometry of grids. Centres and corners lie on a lattice of whole numbers, so that
// neighbours share their vertices exactly.
import { TRAY, neighboursOf, post, rounded } from "./edits.js";

const flip = ([x, y]) => [y, x];

const POINTED = {
  // The lattice's steps from cell to cell, how far the last cell overhangs, and a step's length.
  stride: [2, 3],
  overhang: [1, 1],
  unit: [60, 34.64],
  centre: (column, row, inset) => [2 * column + 1 + ((row + inset) % 2), 3 * row + 2],
  corners: [[0, -2], [1, -1], [1, 1], [0, 2], [-1, 1], [-1, -1], [0, -2]],
  steps: [[2, 0], [1, 3], [-1, 3], [-2, 0], [-1, -3], [1, -3]],
};
const CELLS = {
  pointed: POINTED,
  flat: {
    stride: flip(POINTED.stride),
    overhang: POINTED.overhang,
    unit: flip(POINTED.unit),
    centre: (column, row, inset) => flip(POINTED.centre(row, column, inset)),
    corners: POINTED.corners.map(flip),
    steps: POINTED.steps.map(flip),
  },
  square: {
    stride: [2, 2],
    overhang: [0, 0],
    unit: [60, 60],
    centre: (column, row) => [2 * column + 1, 2 * row + 1],
    corners: [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]],
    steps: [[2, 0], [0, 2], [-2, 0], [0, -2]],
  },
};
const GRID_ID = /^g(\d+)-(\d+)$/;

const letters = (n) => (n < 26 ? "" : letters(Math.floor(n / 26) - 1)) + String.fromCharCode(65 + (n % 26));
const periodOf = (grid) => [grid.columns, grid.rows].map((count, axis) => count * CELLS[grid.cells].stride[axis]);
const spanOf = (grid) => periodOf(grid).map((period, axis) => period + CELLS[grid.cells].overhang[axis]);
const wrapsOf = (grid) => [grid.wrap !== "none", grid.wrap === "both"];

export const isGridCanton = (id) => GRID_ID.test(id);

// The width and height of the grid when its cells are regular.
export const naturalSize = (grid) => spanOf(grid).map((span, axis) => span * CELLS[grid.cells].unit[axis]);

// Why the grid cannot be laid, if it cannot.
export function obstacle(grid, most) {
  const [across, down] = wrapsOf(grid);
  if (grid.columns * grid.rows > most) return `A map may have ${most.toLocaleString("en-GB")} cantons at most.`;
  if ((across && grid.columns < 3) || (down && grid.rows < 3)) return "Edges can meet only with three cells or more between them.";
  if (across && grid.cells === "flat" && grid.columns % 2) return "For these edges to meet, give an even number of columns.";
  if (down && grid.cells === "pointed" && grid.rows % 2) return "For these edges to meet, give an even number of rows.";
  return "";
}

// The canvas that the grid would lie on, and the grid's box on it. A picture sets the canvas;
// with none, the grid does.
export function frameOf(grid, canvas, hasPicture) {
  const wraps = grid.wrap !== "none";
  if (hasPicture) {
    const [x, y] = [canvas.width / 100, canvas.height / 100];
    const box = [grid.left * x, grid.top * y, grid.width * x, grid.height * y];
    return { canvas: { width: canvas.width, height: canvas.height, wraps, grid }, box };
  }
  const size = naturalSize(grid);
  const [width, height] = wrapsOf(grid).map((meets, axis) => (meets ? periodOf(grid)[axis] * CELLS[grid.cells].unit[axis] : size[axis]));
  return { canvas: { width, height, wraps, grid }, box: [0, 0, ...size] };
}

export function cellsOf(grid, [left, top, width, height]) {
  const { centre, corners, steps } = CELLS[grid.cells];
  const [span, period, wraps] = [spanOf(grid), periodOf(grid), wrapsOf(grid)];
  const place = (x, y) => rounded([left + (x * width) / span[0], top + (y * height) / span[1]]);
  const key = (point) => String(point.map((n, axis) => (wraps[axis] ? (n + period[axis]) % period[axis] : n)));
  const sites = new Map();
  for (let row = 0; row < grid.rows; row++) {
    for (let column = 0; column < grid.columns; column++) {
      const point = centre(column, row, Number(grid.inset));
      sites.set(key(point), { id: `g${column}-${row}`, name: `${letters(column)}${row + 1}`, point });
    }
  }
  return [...sites.values()].map(({ id, name, point: [x, y] }) => ({
    id,
    name,
    at: place(x, y),
    shape: [corners.map(([dx, dy]) => place(x + dx, y + dy))],
    neighbours: steps.flatMap(([dx, dy]) => sites.get(key([x + dx, y + dy]))?.id ?? []),
  }));
}

// Laid again, a grid keeps what was painted, named, placed and erased. If only its box has
// moved, it keeps its cut links too. `afresh` brings back erased cells and cut links.
export function lay(map, { canvas, box }, afresh) {
  const [old, { grid }, before] = [map.canvas.grid, canvas, map.cantons];
  const onlyMoved = old && !afresh && ["cells", "columns", "rows", "inset", "wrap"].every((field) => old[field] === grid[field]);
  const erased = (id) => {
    const [, column, row] = id.match(GRID_ID);
    return old && !afresh && !before.has(id) && column < old.columns && row < old.rows;
  };
  const cells = cellsOf(grid, box).filter(({ id }) => !erased(id));
  const towns = old ? [...before.values()].filter(({ id }) => !isGridCanton(id)) : [];
  const remaining = new Set([...cells, ...towns].map(({ id }) => id));
  map.links = map.links.filter(({ ends }) => ends.every((end) => remaining.has(end)));
  const linked = (id) => map.links.flatMap(({ ends }) => (ends.includes(id) ? ends : []));
  const near = (id, ...lists) => [...new Set(lists.flat())].filter((other) => other !== id && remaining.has(other));
  const laid = cells.map((cell) => {
    const was = before.get(cell.id) ?? cell;
    const roads = neighboursOf(was).filter((id) => !isGridCanton(id));
    const neighbours = onlyMoved ? neighboursOf(was) : near(cell.id, cell.neighbours, roads, linked(cell.id));
    return { ...was, at: cell.at, shape: cell.shape, neighbours };
  });
  const kept = towns.map((town) => ({ ...town, neighbours: near(town.id, neighboursOf(town)) }));
  map.cantons = new Map([...laid, ...kept].map((canton) => [canton.id, canton]));
  map.canvas = canvas;
  for (const legion of map.legions.values()) {
    if (legion.canton !== TRAY && !remaining.has(legion.canton)) post(map, legion.id, TRAY);
  }
}
