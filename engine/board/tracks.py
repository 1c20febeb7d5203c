"""Tracks: the routes that pieces race or are sown along."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from engine.board.board import Board
from engine.board.directions import Direction
from engine.board.errors import BoardError, require_room
from engine.board.plane import cyclic_pairs
from engine.board.topology import loops_of

END = -2
"""The site of a track's last step when that step leaves the board."""
MAX_STEPS = 20_000

_SITE = re.compile(r"-?[0-9]{1,9}")
_RUN = re.compile(r"([A-Za-z]+)([0-9]{0,9})")


@dataclass(frozen=True)
class TrackElement:
    site: int
    """A site of the board, a site of a hand beyond it, or `END`."""
    bump: int
    """How many more times the site was written in a row."""
    previous: int | None
    next: int | None
    """The positions in the track of the elements either side, where it can be followed that way."""


@dataclass(frozen=True)
class LaidTrack:
    name: str
    owner: int
    """A player's number, or 0 for a track that all share."""
    looped: bool
    directed: bool
    elements: tuple[TrackElement, ...]

    @classmethod
    def through(
        cls, name: str, sites: Sequence[int], *, owner: int = 0, looped: bool = False, directed: bool = False
    ) -> LaidTrack:
        """The track along some sites. A site written several times in a row is one element, with a bump."""
        require_room(len(sites), MAX_STEPS, "steps in a track")
        runs = [(site, len(list(repeats))) for site, repeats in groupby(sites)]
        if len(runs) < 2:
            raise BoardError(f"track {name!r} leads nowhere", "give it 2 or more different sites")
        last = len(runs) - 1

        def neighbour(position: int) -> int | None:
            return position % len(runs) if looped or 0 <= position <= last else None

        elements = tuple(
            # As in Ludii, the two ends of a directed track still lead back.
            TrackElement(
                site, n - 1, None if directed and 0 < at < last else neighbour(at - 1), neighbour(at + 1)
            )
            for at, (site, n) in enumerate(runs)
        )
        return cls(name, owner, looped, directed, elements)

    @property
    def sites(self) -> tuple[int, ...]:
        return tuple(element.site for element in self.elements)

    @property
    def revisits(self) -> bool:
        """Whether a site fails to tell how far along a piece is. Ludii never says so of a track with bumps."""
        return len(set(self.sites)) < len(self.elements) and not any(e.bump for e in self.elements)


def follow(board: Board, route: str) -> list[int]:
    """The sites of a route such as `0,E,N1,W3,End`: sites, and directions followed to the edge or so far."""
    sites: list[int] = []
    here = END
    for step in (step.strip() for step in route.rstrip(",").split(",")):
        if step == "End" and sites:
            sites.append(END)
        elif _SITE.fullmatch(step):
            sites.append(here := int(step))
        elif (run := _RUN.fullmatch(step)) and run[1] in Direction.__members__:
            if not 0 <= here < len(board):
                remedy = "put the number of a site on the board before it"
                raise BoardError(f"the track's step {step!r} has no site to set off from", remedy)
            for radial in board.radials(here, run[1]):
                for site in radial[: int(run[2]) if run[2] else None]:
                    sites.append(here := site)
            require_room(len(sites), MAX_STEPS, "steps in a track")
        else:
            remedy = 'start from a site, then write sites, directions or End, as in "0,E,N1,W,End"'
            words = {word.upper(): word for word in ("End", *Direction.__members__)}
            if run and (meant := words.get(run[1].upper(), run[1])) != run[1]:
                remedy = f'did you mean "{meant}{run[2]}"?'
            raise BoardError(f"{step!r} is not a step of a track", remedy)
    return sites


def surakarta_tracks(board: Board, loops: int | None, first: int) -> tuple[LaidTrack, ...]:
    """Each circuit both ways round, from the line `first` in from the edge. A bump marks each loop."""
    rows: list[list[int]] = [[] for _ in range(1 + max(map(board.row, range(len(board)))))]
    for site in range(len(board)):
        rows[board.row(site)].append(site)
    widths = [len(row) for row in rows]
    if len(set(widths)) == 1:
        lines, span = _lines_of_rectangle, min(len(rows), widths[0])
        usual = (span - 2) // 2
    elif widths == list(range(len(rows), 0, -1)):
        lines, span = _lines_of_triangle, len(rows)
        usual = (span - 1) // 2
    else:
        remedy = "use a square, a rectangle or a triangle, such as (square 6) or (tri 8)"
        raise BoardError("loops cannot be fitted to this graph", remedy)
    depths = range(first, first + (usual if loops is None else loops))
    if depths and not (first >= 0 and depths[-1] < span - 1):
        raise BoardError("these loops do not fit on the board", "lower loops: or from:")
    tracks = []
    for depth in depths:
        forward = lines(rows, depth)
        loops_of(board).extend((line[-1], onward[0]) for line, onward in cyclic_pairs(forward))
        for way, circuit in (("F", forward), ("B", [line[::-1] for line in forward[::-1]])):
            tracks.append(
                LaidTrack.through(f"Track{depth}{way}", _bumped(circuit), looped=True, directed=True)
            )
    return tuple(tracks)


def _lines_of_rectangle(rows: list[list[int]], depth: int) -> list[list[int]]:
    east, west = [row[-1 - depth] for row in rows], [row[depth] for row in rows]
    return [rows[depth], east, rows[-1 - depth][::-1], west[::-1]]


def _lines_of_triangle(rows: list[list[int]], depth: int) -> list[list[int]]:
    crossed = rows[: len(rows) - depth]
    return [rows[depth], [row[-1 - depth] for row in crossed], [row[depth] for row in crossed[::-1]]]


def _bumped(lines: Sequence[Sequence[int]]) -> list[int]:
    """A site written twice is where a track goes round a loop: the end of a line, and both ends of a line of two."""
    doubled = ([line[0]] * (len(line) == 2) + [*line, line[-1]] for line in lines)
    return [site for line in doubled for site in line]
