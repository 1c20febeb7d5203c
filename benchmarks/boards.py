"""Times the building of boards, with every site's steps, radials and label, and the regions.

python benchmarks/boards.py [--repeats N]

Exits with 1 if a board misses its budget or the time per site grows too fast.
"""

from __future__ import annotations

import argparse
import gc
import sys
import time

from engine.board import Board
from ludemes.catalogue import bind
from ludemes.library.boards import BoardItem
from ludemes.syntax import parse_node

BUDGETS = {"(square 19)": 0.1, "(square 36)": 1.0}
"""In seconds."""
MAX_GROWTH = 2.0
"""How many times longer a site may take on the second board of a pair than on the first."""
PAIRS = (
    ("(square 19)", "(square 72)"),
    ("(hex 11)", "(hex 31)"),
    ("(dual (tiling T3464 4))", "(dual (tiling T3464 12))"),
    ("(subdivide (hex 5))", "(subdivide (hex 14))"),
    ("(merge (square 14) (shift 7 7 (square 14)))", "(merge (square 42) (shift 21 21 (square 42)))"),
)
RELATIONS = ("Adjacent", "Orthogonal", "Diagonal")
REGIONS = ("Top", "Bottom", "Left", "Right", "Outer", "Inner", "Corners", "Centre", "Side N")


def build(graph: str) -> int:
    """Works out a whole board, bypassing the cache of boards, and gives its number of sites."""
    item = bind(parse_node(f"(board {graph})"), BoardItem)
    board = Board(item.plan().build(), item.played_on())
    for site in range(len(board)):
        board.label(site)
        for relation in RELATIONS:
            board.steps(site, relation)
            board.radials(site, relation)
    for region in REGIONS:
        board.region(region)
    return len(board)


def measure(graph: str, repeats: int) -> tuple[int, float]:
    """The sites, and the least time in seconds."""
    sites, times = 0, []
    for _ in range(repeats):
        gc.collect()
        start = time.perf_counter()
        sites = build(graph)
        times.append(time.perf_counter() - start)
    return sites, min(times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, choices=range(1, 100), metavar="N")
    repeats = parser.parse_args().repeats
    build("(subdivide (square 2))")  # Imports are not part of the time.
    per_site, misses = {}, []
    print(f"{'board':48}{'sites':>7}{'ms':>8}{'µs/site':>9}")
    for graph in dict.fromkeys([*BUDGETS, *(graph for pair in PAIRS for graph in pair)]):
        sites, seconds = measure(graph, repeats)
        per_site[graph] = seconds / sites
        print(f"{graph:48}{sites:7}{seconds * 1e3:8.0f}{per_site[graph] * 1e6:9.0f}", flush=True)
        if graph in BUDGETS and seconds > BUDGETS[graph]:
            misses.append(f"{graph} is over its budget of {BUDGETS[graph] * 1e3:.0f} ms")
    for small, large in PAIRS:
        if (growth := per_site[large] / per_site[small]) > MAX_GROWTH:
            misses.append(f"a site takes {growth:.1f} times as long on {large} as on {small}")
    print("\n".join(misses) or "All within budget.")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
