// A complete solver for mazebench: breadth-first search with 4 moves.
//
//     mazebench check --solver 'node solver.mjs'
//
// Replace NAME, TRAITS, prepare and solve with your own. Standard output belongs to the protocol,
// so print anything else with console.error.

import process from "node:process";
import { createInterface } from "node:readline";

const NAME = "js-bfs";
const TRAITS = "moves-4 optimal traces"; // docs/solvers.md lists them

const MOVES = [
  { name: "N", down: -1, across: 0 },
  { name: "S", down: 1, across: 0 },
  { name: "W", down: 0, across: -1 },
  { name: "E", down: 0, across: 1 },
];

// Runs once for each maze, and is timed apart; solve gets what it returns. costs[row][col] is 0 for
// a wall, or else the cost of entering the cell: 1 on a plain map.
function prepare(costs) {
  const size = costs.length * costs[0].length;
  return { costs, enteredBy: new Uint8Array(size), queue: new Int32Array(size) };
}

// Returns the moves from start to goal, or the cells as [row, col], or null; a counter returns a
// BigInt. Both ends are on the grid, but may be walls or the same cell. Count your cells in
// work.expanded, and tell your steps while work.isWatched, which is never timed.
function solve({ costs, enteredBy, queue }, start, goal, work) {
  if (!costs[start[0]][start[1]]) return null;
  const cols = costs[0].length;
  const first = start[0] * cols + start[1];
  const last = goal[0] * cols + goal[1];
  enteredBy.fill(0); // 0 for unseen, or else one more than a move's number
  enteredBy[first] = 1;
  queue[0] = first;
  for (let head = 0, tail = 1; !enteredBy[last]; head++) {
    if (head === tail) return null;
    const row = Math.floor(queue[head] / cols);
    const col = queue[head] % cols;
    work.expanded++;
    if (work.isWatched) say(`expand ${row} ${col}`);
    for (let number = 0; number < MOVES.length; number++) {
      const { name, down, across } = MOVES[number];
      const near = queue[head] + down * cols + across;
      if (costs[row + down]?.[col + across] && !enteredBy[near]) {
        enteredBy[near] = number + 1;
        queue[tail++] = near;
        if (work.isWatched) say(`enter ${row + down} ${col + across} ${name}`);
      }
    }
  }
  const path = [];
  for (let cell = last; cell !== first; ) {
    const { name, down, across } = MOVES[enteredBy[cell] - 1];
    path.push(name);
    cell -= down * cols + across;
  }
  return path.reverse();
}

// The rest speaks the protocol, and needs no change.

function say(line) {
  process.stdout.write(`${line}\n`);
}

function timed(action) {
  const began = process.hrtime.bigint();
  const result = action();
  say(`took ${process.hrtime.bigint() - began}`);
  return result;
}

function readRow(kind, line) {
  if (kind === "terrain") return line.split(" ").map(Number);
  return Array.from(line, (cell) => Number(cell === "."));
}

function answer(maze, ends, isWatched) {
  const work = { expanded: 0, isWatched };
  const found = timed(() => solve(maze, ends.slice(0, 2), ends.slice(2), work));
  if (found === null) return `none ${work.expanded}`;
  if (typeof found === "bigint") return `count ${work.expanded} ${found}`;
  return `path ${work.expanded} ${found.join(" ")}`;
}

say(`solver ${NAME} ${TRAITS}`);
const mazes = new Map();
const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
for await (const line of lines) {
  const [kind, id, ...words] = line.split(" ");
  if (kind === "query" || kind === "trace") {
    say(answer(mazes.get(id), words.map(Number), kind === "trace"));
  } else if (kind === "drop") {
    mazes.delete(id);
  } else {
    const costs = [];
    while (costs.length < Number(words[0])) costs.push(readRow(kind, (await lines.next()).value));
    const maze = timed(() => prepare(costs));
    mazes.set(id, maze);
    say("ready");
  }
}
