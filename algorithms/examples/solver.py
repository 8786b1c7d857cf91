#!/usr/bin/env python3
"""A complete solver for mazebench: breadth-first search with 4 moves.

    mazebench check --solver 'python3 solver.py'
    mazebench sweep quick --solver 'python3 solver.py'

Replace NAME, TRAITS and solve() with your own, or import serve() and hand it those. Standard output
belongs to the protocol, so print anything else with file=sys.stderr.
"""

from __future__ import annotations

import sys
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

NAME = "py-bfs"
TRAITS = "moves-4 optimal traces"  # docs/solvers.md lists them; a counter has counts-catalan, say

Cell = tuple[int, int]  # row, column


class Grid(list[list[int]]):
    """grid[row][col] is 0 for a wall, or else the cost of entering the cell: 1 on a plain map."""

    moves = 4  # or 8, if TRAITS allows it; 0 for any angle
    corners, diagonal = "never", 2**0.5  # the rule for 8 moves
    prepared: Any = None  # what prepare() returned
    expanded = 0  # add the cells that you work on, to have them charted
    is_watched = False  # true while a picture or a trace wants the two calls below; never timed

    def show_expanded(self, cell: Cell) -> None:
        say(f"expand {cell[0]} {cell[1]}")

    def show_entered(self, cell: Cell, neighbour: Cell) -> None:
        move = ("N", "", "S")[cell[0] - neighbour[0] + 1]
        move += ("W", "", "E")[cell[1] - neighbour[1] + 1]
        say(f"enter {cell[0]} {cell[1]} {move}")


def prepare(grid: Grid) -> object:
    """Runs once for each maze, and is timed apart. Build your library's own graph here.

    To compute distances here, add "preprocesses" to TRAITS.
    """
    return None


def solve(grid: Grid, start: Cell, goal: Cell) -> Sequence[Cell] | Sequence[str] | int | None:
    """Returns the path's cells from start to goal, or its moves, as in ["S", "E"], or None.

    The cells within a straight or diagonal run may be left out. A counter returns its count.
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
        if grid.is_watched:
            grid.show_expanded(cell)
        for near in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
            if 0 <= near[0] < rows and 0 <= near[1] < cols and grid[near[0]][near[1]]:
                if near not in came_from:
                    came_from[near] = cell
                    queue.append(near)
                    if grid.is_watched:
                        grid.show_entered(near, cell)
    path = [goal]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return path[::-1]


# The rest speaks the protocol, and needs no change.

Solve = Callable[[Grid, Cell, Cell], "Sequence[Cell] | Sequence[str] | int | None"]


def say(line: str) -> None:
    sys.stdout.write(line + "\n")
    sys.stdout.flush()


def read_row(kind: str) -> list[int]:
    line = sys.stdin.readline()
    if kind == "terrain":
        return [int(cost) for cost in line.split()]
    return [1 if cell == "." else 0 for cell in line.rstrip()]


def read_grid(kind: str, words: list[str]) -> Grid:
    grid = Grid(read_row(kind) for _ in range(int(words[0])))
    grid.moves = 0 if words[2] == "any" else int(words[2])
    if len(words) > 3:
        grid.corners, grid.diagonal = words[3], float(words[4])
    return grid


def answer(solve: Solve, grid: Grid, ends: list[str]) -> str:
    grid.expanded = 0
    start, goal = (int(ends[0]), int(ends[1])), (int(ends[2]), int(ends[3]))
    began = time.perf_counter_ns()
    found = solve(grid, start, goal)
    took = time.perf_counter_ns() - began
    if found is None:
        return f"took {took}\nnone {grid.expanded}"
    if isinstance(found, int):
        return f"took {took}\ncount {grid.expanded} {found}"
    steps = [step if isinstance(step, str) else f"{step[0]},{step[1]}" for step in found]
    return f"took {took}\npath {grid.expanded} {' '.join(steps)}"


def serve(
    name: str, traits: str, solve: Solve, prepare: Callable[[Grid], object] = prepare
) -> None:
    if hasattr(sys, "set_int_max_str_digits"):  # counts can have more digits than Python prints
        sys.set_int_max_str_digits(0)
    say(f"solver {name} {traits}")
    grids: dict[str, Grid] = {}
    for line in sys.stdin:
        kind, number, *rest = line.split()
        if kind in ("query", "trace"):
            grids[number].is_watched = kind == "trace"
            say(answer(solve, grids[number], rest))
        elif kind == "drop":
            del grids[number]
        else:
            grid = grids[number] = read_grid(kind, rest)
            began = time.perf_counter_ns()
            grid.prepared = prepare(grid)
            say(f"took {time.perf_counter_ns() - began}\nready")


if __name__ == "__main__":
    serve(NAME, TRAITS, solve)
