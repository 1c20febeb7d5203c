"""Sites by the labels that the board's picture shows, as briefly as can be."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from engine.board import Board
from ludemes.english.prose import LISTED, series

DASH = "\N{EN DASH}"
_SHORTEST_RUN = 3


class SiteLabels:
    """Where labels are missing or repeat, sites go by number, as "#12"."""

    def __init__(self, board: Board) -> None:
        self.board = board
        labels = [board.label(site) for site in range(len(board))]
        parts = [(label.rstrip("0123456789"), label.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ")) for label in labels]
        self.is_labelled = len(set(labels)) == len(labels) and all(
            a.isalpha() and b.isdigit() for a, b in parts
        )
        self.labels = labels if self.is_labelled else [f"#{site}" for site in range(len(board))]
        columns = sorted({letters for letters, _ in parts}, key=lambda letters: (len(letters), letters))
        self._points = [
            (columns.index(letters), int(row)) if self.is_labelled else (site, 0)
            for site, (letters, row) in enumerate(parts)
        ]
        self._steps: dict[str, list[tuple[int, ...]]] = {}
        self._sites = {point: site for site, point in enumerate(self._points)}

    def steps(self, relation: str) -> list[tuple[int, ...]]:
        """Each site's neighbours."""
        if relation not in self._steps:
            self._steps[relation] = [self.board.steps(site, relation) for site in range(len(self.board))]
        return self._steps[relation]

    def listing(self, sites: Iterable[int]) -> str:
        """In any order: "rows 1 and 2", or blocks such as "B1-E2" and single labels."""
        wanted = {self._points[site] for site in sites}
        rows = sorted({row for _, row in wanted})
        whole = wanted == {point for point in self._points if point[1] in rows}
        if self.is_labelled and whole and len(wanted) >= _SHORTEST_RUN * len(rows) > 0:
            return f"row{'s' * (len(rows) > 1)} {series(map(str, rows))}"
        blocks = []
        while wanted:
            first = min(wanted, key=lambda point: point[::-1])
            block = max((self._block(first, wanted, axis) for axis in (0, 1)), key=len)
            block = block if len(block) >= _SHORTEST_RUN else [first]
            blocks.append(self._span(self._sites[first], self._sites[max(block)], DASH))
            wanted -= set(block)
        return LISTED + series(blocks)

    def route(self, sites: Sequence[int]) -> list[str]:
        """In order, with straight stretches as "A1 to F1"."""
        points, found, start = [self._points[site] for site in sites], [], 0
        while start < len(sites):
            steps = ((b[0] - a[0], b[1] - a[1]) for a, b in pairwise(points[start:]))
            step, run = next(groupby(steps), ((0, 0), iter(())))
            length = len(list(run)) if abs(step[0]) + abs(step[1]) == 1 else 0
            end = start + (length if length + 1 >= _SHORTEST_RUN else 0)
            found.append(self._span(sites[start], sites[end], " to "))
            start = end + 1
        return found

    def _span(self, first: int, last: int, mark: str) -> str:
        return self.labels[first] if first == last else f"{self.labels[first]}{mark}{self.labels[last]}"

    @staticmethod
    def _block(first: tuple[int, int], wanted: set[tuple[int, int]], axis: int) -> list[tuple[int, int]]:
        """The rectangle that grows from a corner along one axis, and then along the other."""
        block = [first]
        for across, up in ((1 - axis, axis), (axis, 1 - axis)):
            edge = list(block)
            while wanted.issuperset(edge := [(column + across, row + up) for column, row in edge]):
                block += edge
        return block
