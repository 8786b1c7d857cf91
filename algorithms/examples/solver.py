#!/usr/bin/env python3
"""A complete solver for mazebench: breadth-first search with 4 moves.

    mazebench check --solver 'python3 solver.py'
    mazebench sweep quick --solver 'python3 solver.py'

Replace NAME, TRAITS and solve() with your own. Standard output belongs to the protocol, so print
anything else with file=sys.stderr.
"""

from __future__ import annotations

import sys
import time
from collections import deque
from collections.abc import Sequence

NAME = "py-bfs"
TRAITS = "moves-4 optimal"  # any of: moves-4 moves-8 optimal costs

Cell = tuple[int, int]  # row, column


class Grid(list[list[int]]):
    """grid[row][col] is 0 for a wall, or else the cost of entering the cell: 1 on a plain map."""

    moves = 4  # or 8, if TRAITS allows it
    expanded = 0  # add the cells that you work on, to have them charted


def solve(grid: Grid, start: Cell, goal: Cell) -> Sequence[Cell] | Sequence[str] | None:
    """Returns the path's cells from start to goal, or its moves, as in ["S", "E"], or None.

    Both ends are on the grid, but may be walls or the same cell.
    """
    if not grid[start[0]][start[1]]:
        return None
    rows, cols = len(grid), len(grid[0])
    came_from = {start: start}
    queue = deque([start])
    while goal not in came_from:
        if not queue:
            return None
        cell = row, col = queue.popleft()
        grid.expanded += 1
        for near in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
            if 0 <= near[0] < rows and 0 <= near[1] < cols and grid[near[0]][near[1]]:
                if near not in came_from:
                    came_from[near] = cell
                    queue.append(near)
    path = [goal]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return path[::-1]


# The rest speaks the protocol, and needs no change.


def read_row(kind: str) -> list[int]:
    line = sys.stdin.readline()
    if kind == "terrain":
        return [int(cost) for cost in line.split()]
    return [1 if cell == "." else 0 for cell in line.rstrip()]


def answer(grid: Grid, ends: list[str]) -> str:
    grid.expanded = 0
    start, goal = (int(ends[0]), int(ends[1])), (int(ends[2]), int(ends[3]))
    began = time.perf_counter_ns()
    path = solve(grid, start, goal)
    took = time.perf_counter_ns() - began
    if path is None:
        return f"took {took}\nnone {grid.expanded}"
    steps = [step if isinstance(step, str) else f"{step[0]},{step[1]}" for step in path]
    return f"took {took}\npath {grid.expanded} {' '.join(steps)}"


def say(line: str) -> None:
    sys.stdout.write(line + "\n")
    sys.stdout.flush()


def main() -> None:
    say(f"solver {NAME} {TRAITS}")
    grids: dict[str, Grid] = {}
    for line in sys.stdin:
        kind, number, *rest = line.split()
        if kind == "query":
            say(answer(grids[number], rest))
        elif kind == "drop":
            del grids[number]
        else:
            grids[number] = Grid(read_row(kind) for _ in range(int(rest[0])))
            grids[number].moves = int(rest[2])
            say("ready")


if __name__ == "__main__":
    main()
