"""NetworkX, SciPy and scikit-image for --solver: solver.py NAME, with a name from PEERS.

Each builds its graph when it gets the map. A query's `took` covers the library's call and reading
the path out of its result. None of them says how many cells it expanded.
"""

import math
import sys
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# Cells are numbered row * cols + col, and those handed to a library are always free.
Search = Callable[[int, int], list[int]]  # the path from start to goal, or [] for none
Field = Callable[[list[int]], NDArray[np.float64]]  # every cell's cost to the nearest goal

STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)]
FREE_BESIDE = {"never": 2, "cut": 1, "squeeze": 0}


class Map(NamedTuple):
    costs: NDArray[np.int32]  # 0 for a wall
    moves: int
    corners: str
    diagonal: float


def move_matrix(grid: Map) -> Any:
    """The cost of every legal move, as a sparse matrix from cell to cell."""
    from scipy.sparse import csr_matrix

    rows, cols = grid.costs.shape
    framed = np.pad(grid.costs, 1)

    def shifted(down: int, across: int) -> NDArray[np.int32]:
        return framed[1 + down:1 + down + rows, 1 + across:1 + across + cols].ravel()

    sources, targets, weights = [], [], []
    for down, across in STEPS[:grid.moves]:
        entered = shifted(down, across)
        beside = np.sign(shifted(down, 0)) + np.sign(shifted(0, across))
        legal = np.flatnonzero(
            (shifted(0, 0) > 0) & (entered > 0) & (beside >= FREE_BESIDE[grid.corners]))
        sources.append(legal)
        targets.append(legal + down * cols + across)
        weights.append(entered[legal] * (grid.diagonal if down and across else 1.0))
    ends = np.concatenate(sources), np.concatenate(targets)
    return csr_matrix((np.concatenate(weights), ends), shape=(rows * cols, rows * cols))


def networkx_search(grid: Map, find: Callable[[Any, int, int], list[int]]) -> Search:
    """The nodes are Python's integers, since NumPy's are several times slower to look up."""
    import networkx

    moves = move_matrix(grid).tocoo()
    graph = networkx.DiGraph()
    graph.add_nodes_from(range(grid.costs.size))
    graph.add_weighted_edges_from(zip(moves.row.tolist(), moves.col.tolist(), moves.data.tolist()))

    def search(start: int, goal: int) -> list[int]:
        try:
            return find(graph, start, goal)
        except networkx.NetworkXNoPath:
            return []

    return search


def networkx_bfs(grid: Map) -> Search:
    from networkx import bidirectional_shortest_path

    return networkx_search(grid, bidirectional_shortest_path)


def networkx_astar(grid: Map) -> Search:
    from networkx import astar_path

    cols: int = grid.costs.shape[1]
    diagonal_saves = 2 - grid.diagonal if grid.moves == 8 else 0

    def estimate(cell: int, goal: int) -> float:
        down, across = abs(cell // cols - goal // cols), abs(cell % cols - goal % cols)
        return down + across - diagonal_saves * (down if down < across else across)

    return networkx_search(grid, lambda *query: astar_path(*query, estimate))


def scipy_search(grid: Map, find: Callable[..., Any]) -> Search:
    """SciPy's searches cannot stop at a goal."""
    graph = move_matrix(grid)

    def search(start: int, goal: int) -> list[int]:
        before = memoryview(find(graph, start)[1])  # quicker to index than an array
        path = [goal]
        while (goal := before[goal]) >= 0:
            path.append(goal)
        return path[::-1] if path[-1] == start else []

    return search


def scipy_bfs(grid: Map) -> Search:
    from scipy.sparse.csgraph import breadth_first_order

    return scipy_search(grid, breadth_first_order)


def scipy_dijkstra(grid: Map) -> Search:
    from scipy.sparse.csgraph import dijkstra

    return scipy_search(
        grid, lambda graph, start: dijkstra(graph, indices=start, return_predecessors=True))


def scipy_field(grid: Map) -> Field:
    from scipy.sparse.csgraph import dijkstra

    backward = move_matrix(grid).T.tocsr()
    return lambda goals: np.asarray(dijkstra(backward, indices=goals, min_only=True))


def scikit_image_finder(grid: Map) -> Any:
    from skimage.graph import MCP

    return MCP(np.where(grid.costs > 0, grid.costs, -1.0), fully_connected=grid.moves == 8)


def scikit_image(grid: Map) -> Search:
    finder, cols = scikit_image_finder(grid), grid.costs.shape[1]

    def search(start: int, goal: int) -> list[int]:
        end = divmod(goal, cols)
        totals, _ = finder.find_costs([divmod(start, cols)], [end])
        if math.isinf(totals[end]):
            return []
        return [row * cols + col for row, col in finder.traceback(end)]

    return search


def scikit_image_field(grid: Map) -> Field:
    """Its totals include both ends of a path, where a field leaves out the start."""
    finder, cols = scikit_image_finder(grid), grid.costs.shape[1]

    def field(goals: list[int]) -> NDArray[np.float64]:
        totals: NDArray[np.float64] = finder.find_costs([divmod(goal, cols) for goal in goals])[0]
        return totals - grid.costs

    return field


# A graph library has no movement rule of its own, and takes any.
ANY_RULE = "moves-4 moves-8 corners-never corners-cut corners-squeeze diagonal-any"
SCIKIT_IMAGE_RULE = "moves-4 moves-8 corners-squeeze diagonal=1"
PEERS: dict[str, tuple[Callable[[Map], Any], str]] = {
    "networkx-bfs": (networkx_bfs, "optimal moves-4"),
    "networkx-astar": (networkx_astar, f"optimal {ANY_RULE}"),
    "scipy-bfs": (scipy_bfs, "optimal moves-4"),
    "scipy-dijkstra": (scipy_dijkstra, f"optimal costs {ANY_RULE}"),
    "scipy-field": (scipy_field, f"field costs {ANY_RULE}"),
    "skimage-mcp": (scikit_image, f"optimal costs {SCIKIT_IMAGE_RULE}"),
    "skimage-field": (scikit_image_field, f"field costs {SCIKIT_IMAGE_RULE}"),
}


def timed(work: Callable[..., Any], *arguments: Any) -> Any:
    began = time.perf_counter_ns()
    result = work(*arguments)
    took = time.perf_counter_ns() - began
    print("took", took)
    return result


def read_map(kind: str, rows: str, _: str, moves: str, corners: str = "never",
             diagonal: str = "1") -> Map:
    lines = [sys.stdin.readline().strip() for _ in range(int(rows))]
    if kind == "terrain":
        costs = np.loadtxt(lines, dtype=np.int32, ndmin=2)
    else:
        costs = np.array([np.frombuffer(line.encode(), np.uint8) == ord(".") for line in lines])
    return Map(costs.astype(np.int32), int(moves), corners, float(diagonal))


def free_cells(grid: Map, words: list[str]) -> list[int]:
    places = zip(map(int, words[::2]), map(int, words[1::2]))
    return [row * grid.costs.shape[1] + col for row, col in places if grid.costs[row, col]]


def answer_query(grid: Map, search: Search, words: list[str]) -> str:
    ends, cols = free_cells(grid, words), grid.costs.shape[1]
    path = timed(lambda: search(*ends) if len(ends) == 2 else [])
    if not path:
        return "none 0"
    return "path 0 " + " ".join(f"{cell // cols},{cell % cols}" for cell in path)


def answer_field(grid: Map, field: Field, words: list[str]) -> str:
    goals = free_cells(grid, words)
    costs = timed(lambda: field(goals) if goals else np.full(grid.costs.size, math.inf))
    return "costs 0 " + " ".join(map(repr, costs.ravel().tolist()))


def main(name: str) -> None:
    # Under PYTHONUNBUFFERED, a signal can cut a long line short.
    sys.stdout = open(sys.stdout.fileno(), "w", closefd=False)
    prepare, traits = PEERS[name]
    prepare(Map(np.ones((2, 2), np.int32), 4, "never", 1))  # imports the library, untimed
    maps: dict[str, tuple[Map, Any]] = {}
    print("solver", name, traits, flush=True)
    for line in sys.stdin:
        request, number, *words = line.split()
        if request == "query":
            print(answer_query(*maps[number], words), flush=True)
        elif request == "field":
            print(answer_field(*maps[number], words), flush=True)
        elif request == "drop":
            del maps[number]
        else:
            grid = read_map(request, *words)
            maps[number] = grid, timed(prepare, grid)
            print("ready", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
