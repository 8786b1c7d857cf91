// PathFinding.js for --solver: node solver.js NAME, with a name from FINDERS. With 8 moves it has
// the rule that `allowDiagonal` gives: a diagonal may cut one corner.
"use strict";
const readline = require("node:readline");
const PF = require("pathfinding");

const FINDERS = {
  "pathfinding-astar": PF.AStarFinder,
  "pathfinding-jps": PF.JumpPointFinder,
};

// JumpPointFinder's default estimate is too high for diagonals, so each is given the right one.
const OPTIONS = {
  4: { diagonalMovement: PF.DiagonalMovement.Never, heuristic: PF.Heuristic.manhattan },
  8: { diagonalMovement: PF.DiagonalMovement.IfAtMostOneObstacle, heuristic: PF.Heuristic.octile },
};

function timed(work) {
  const began = process.hrtime.bigint();
  const result = work();
  const took = process.hrtime.bigint() - began;
  console.log(`took ${took}`);
  return result;
}

// A search leaves marks on the nodes. Wiping them is quicker than the manual's `grid.clone()`.
function wipe(node) {
  node.g = node.h = node.f = 0;
  node.opened = node.closed = false;
  node.parent = null;
}

// Nodes that have all their members from the start share one shape, which suits the compiler.
function makeGrid(walls) {
  const grid = new PF.Grid(walls);
  for (const row of grid.nodes) row.forEach(wipe);
  return grid;
}

function search({ grid, finder }, [startRow, startCol, goalRow, goalCol]) {
  if (!grid.isWalkableAt(startCol, startRow) || !grid.isWalkableAt(goalCol, goalRow)) return [];
  if (startRow === goalRow && startCol === goalCol) return [[startCol, startRow]];
  const path = finder.findPath(startCol, startRow, goalCol, goalRow, grid);
  for (const row of grid.nodes) for (const node of row) if (node.opened) wipe(node);
  return path;
}

async function main(name) {
  const input = readline.createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  const maps = new Map();
  console.log(`solver ${name} optimal moves-4 moves-8 corners-cut`);
  for await (const line of input) {
    const [request, id, ...words] = line.split(" ");
    const numbers = words.map(Number);
    if (request === "query") {
      const path = timed(() => search(maps.get(id), numbers));
      console.log(path.length ? `path 0 ${path.map(([x, y]) => `${y},${x}`).join(" ")}` : "none 0");
    } else if (request === "drop") {
      maps.delete(id);
    } else {
      const [rows, , moves] = numbers;
      const walls = [];
      while (walls.length < rows)
        walls.push(Array.from((await input.next()).value, (cell) => Number(cell !== ".")));
      const finder = new FINDERS[name](OPTIONS[moves]);
      maps.set(id, { grid: timed(() => makeGrid(walls)), finder });
      console.log("ready");
    }
  }
}

main(process.argv[2]);
