"""What the advisors that look at one site or one run of sites make of each thing that can stand there."""

from __future__ import annotations

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.agents import ntuples
from engine.agents.ntuples import FIRST, OTHER, SECOND, Integers
from engine.agents.piece_square import EACH, FLAT, shape_of
from engine.board import Board
from engine.errors import InvalidValue
from engine.machine.program import Program
from engine.machine.state.fields import COUNT, WHAT

SITE_ADVISORS = ("material", "centre", "corners", "advance", "reserve", "stores", "seeds")
LEAD = np.array([0, 1, -1, 0])
"""By what a site holds."""
_RUN, _MOST_GOALS, _ARRIVAL = 4, 256, 0.25
Floats = NDArray[np.float64]


def advisor_table(program: Program, name: str) -> Floats:
    """A piece-square table of the first colour's lead in one of `SITE_ADVISORS`."""
    setup, table = program.setup, np.zeros((*shape_of(program), 2))
    board, owners = setup.board, ntuples.kinds_of_pieces(setup)
    flat, each = table[: len(board), :, :, FLAT], table[..., EACH]
    x, y = spread(board).T
    stores = np.where(abs(x) == 1, x, 0) * (np.count_nonzero(abs(x) == 1) == 2)
    counted = bool(program.layout.address(COUNT))
    if name == "material":
        flat[:] = LEAD[owners][:, None]
    elif name in ("centre", "corners"):
        worths = (
            centrality(board) if name == "centre" else np.isin(range(len(board)), board.region("Corners"))
        )
        flat[:] = np.outer(worths, LEAD[owners])[..., None]
    elif name == "advance":
        flat[:] = (np.outer((1 + y) ** 2, owners == FIRST) - np.outer((1 - y) ** 2, owners == SECOND))[
            ..., None
        ] / 4
    elif name == "reserve" and counted:
        for hand in setup.hands:
            each[hand.sites] = (hand.owner == FIRST) - (hand.owner == SECOND)
    elif counted and not LEAD[owners].any():
        # Nobody owns the pieces, so what counts is where they lie.
        each[: len(board)] = (stores if name == "stores" else -np.sign(y) * (stores == 0))[:, None, None]
    return table


def piece_table(program: Program, name: str) -> Floats:
    """The same for the pieces of one name or kind, wherever they are."""
    setup, table = program.setup, np.zeros((*shape_of(program), 2))
    named = np.array([name in (piece.name, piece.kind) for piece in setup.pieces])
    leads = LEAD[ntuples.kinds_of_pieces(setup)] * named
    if not leads.any():
        owned = ", ".join(piece.name for piece in setup.pieces if piece.owner in (FIRST, SECOND)) or "none"
        raise InvalidValue(f"no player of {setup.name} owns a piece called {name!r}: theirs are {owned}")
    if program.layout.address(COUNT):
        # A lone piece may have a count of 0.
        table[:, :, 0, FLAT], table[..., EACH] = leads, leads[:, None]
    else:
        table[..., FLAT] = leads[:, None]
    return table


def goal_table(program: Program, start: bytes) -> Floats:
    """The same for nearness to a likely goal: the declared region that is farthest from a colour's starting pieces.

    If the game declares none, it is the site that is farthest from them.
    """
    board, table = program.setup.board, np.zeros((*shape_of(program), 2))
    owners, places = ntuples.kinds_of_pieces(program.setup), spread(board)
    held = owners[list(program.layout.read(start, WHAT)[: len(board)])]
    regions = [
        list(region) for region in program.regions if region and 0 <= region[0] <= region[-1] < len(board)
    ]
    for colour in (FIRST, SECOND):
        if (held == colour).any():
            away = _distances(places, places[held == colour].mean(axis=0, keepdims=True))[:, 0].round(6)
            goal = max(
                regions, key=lambda sites: away[sites].mean(), default=np.flatnonzero(away == away.max())
            )
            gaps = _distances(places, places[goal[:_MOST_GOALS]])
            # Stragglers gain most by moving, and those that have arrived make room.
            nearest = gaps.min(axis=1)
            worths = _ARRIVAL * (nearest == 0) - (nearest + nearest**2 / 4 + gaps.mean(axis=1) / 2) / 2
            table[: len(board), :, :, FLAT] += np.outer(
                LEAD[colour] * (worths - worths.min()), owners == colour
            )[..., None]
    return table


def _distances(points: Floats, others: Floats) -> Floats:
    gaps: Floats = np.sqrt(((points[:, None] - others) ** 2).sum(axis=2))
    return gaps


@lru_cache(maxsize=8)
def spread(board: Board) -> Floats:
    """Each site's x and y, from -1 to 1."""
    points = np.array([board.position(site)[:2] for site in range(len(board))])
    low, high = points.min(axis=0), points.max(axis=0)
    places: Floats = np.round((2 * points - low - high) / np.maximum(high - low, 1e-6), 4)
    return places


def centrality(board: Board) -> Floats:
    """From 1 in the middle to 0 at the farthest site."""
    distances: Floats = _distances(spread(board), np.zeros((1, 2)))[:, 0]
    return 1 - distances / (float(distances.max()) or 1)


@lru_cache(maxsize=8)
def runs(board: Board) -> Integers:
    """Every straight run of four sites, or of as many as the board has room for."""
    found = [
        (site, *ray[: _RUN - 1]) for site in range(len(board)) for ray in board.radials(site, "Adjacent")
    ]
    longest = max(map(len, found), default=0)
    rows = sorted({min(run, run[::-1]) for run in found if len(run) == longest})
    return np.array(rows, np.int64).reshape(len(rows), longest)


def line_table(length: int) -> Floats:
    """A run that only one colour has entered is worth 1 if it lacks one piece, and a quarter for each more."""
    held = ntuples.digits(length)
    first, second, other = ((held == kind).sum(axis=1) for kind in (FIRST, SECOND, OTHER))
    worth: Floats = 4.0 ** (first + second + 1 - length) * (other == 0)
    return np.where(second == 0, worth, 0) - np.where(first == 0, worth, 0)
