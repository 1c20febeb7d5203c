"""How many positions a game has, and how many games. Sizes are given as powers of ten."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import accumulate

import numpy as np
from scipy.special import logsumexp

from engine import Game, Piece, RandomAgent, count_positions
from engine.errors import InvalidValue
from evolve.analysis.subject import Findings, Subject
from evolve.brief.equipment import owner
from evolve.brief.replays import Replay
from evolve.judge.evidence import Played

MOST_COUNTED = 500_000
_RANDOM_GAMES, _RANDOM_SHARE, _MOST_PLIES = 200, 1 / 200, 3000
_LOG_10 = math.log(10)


def state_space(subject: Subject, games: Sequence[Played]) -> Findings:
    with subject.load() as game:
        at_random = subject.play(
            game, [RandomAgent()] * 2, _RANDOM_GAMES, subject.fuel(_RANDOM_SHARE), "size"
        )
        positions = [
            state.pieces()
            for each in (*_first_few(games), *_first_few(at_random))
            for state in Replay(game, each).states
        ]
        estimate = _arrangements(positions, len(game.board))
        exact = _counted(game) if estimate < math.log10(MOST_COUNTED) + 1 else None
    finished = [each for each in at_random if each.finished]
    return {
        "positions": exact,
        "log_positions": round(math.log10(exact) if exact else estimate, 1),
        "log_games": round(_log_sum(map(_log_choices, finished)) - math.log10(len(finished)), 1)
        if finished
        else None,
        "log_skilled_tree": round(float(np.median([_log_choices(each) for each in games])), 1),
    }


def _first_few(games: Sequence[Played]) -> Sequence[Played]:
    return games[: 1 + sum(plies <= _MOST_PLIES for plies in accumulate(each.plies for each in games))]


def _log_choices(game: Played) -> float:
    """The mean of this product over random games is Knuth's estimate of the number of games."""
    assert game.transcript is not None
    return float(np.log10(game.transcript.options).sum())


def _log_sum(logs: Iterable[float]) -> float:
    return float(logsumexp([each * _LOG_10 for each in logs]) / _LOG_10)


def _arrangements(positions: Sequence[Sequence[Piece]], board_size: int) -> float:
    """Of each set of pieces that was seen on the board, over the sites that were ever in use."""
    positions = [[piece for piece in pieces if piece.site < board_size] for pieces in positions]
    sites = len({(piece.kind, piece.site) for pieces in positions for piece in pieces})
    if any(piece.count > 1 and not owner(piece.name) for pieces in positions for piece in pieces):
        totals = {sum(piece.count for piece in pieces) for pieces in positions}
        return math.log10(sum(math.comb(seeds + sites - 1, seeds) for seeds in totals))
    materials = {frozenset(_piles(pieces).items()) for pieces in positions}
    counts = ([count for _, count in material] for material in materials)
    return math.log10(
        sum(math.perm(sites, sum(each)) // math.prod(map(math.factorial, each)) for each in counts)
    )


def _piles(pieces: Sequence[Piece]) -> Counter[tuple[object, ...]]:
    """How many sites hold each different piece or stack."""
    piles = defaultdict[object, list[object]](list)
    for piece in pieces:
        piles[piece.kind, piece.site].append((piece.name, piece.count, piece.state))
    return Counter(map(tuple, piles.values()))


def _counted(game: Game) -> int | None:
    def give_up(so_far: int) -> None:
        if so_far > MOST_COUNTED:
            raise InvalidValue("there are too many")

    with suppress(InvalidValue):
        return count_positions(game.start(), give_up)
    return None
