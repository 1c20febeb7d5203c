"""Finds games that play alike through `State` alone, as a check on a run's own fingerprints."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import ludemes
from engine import Game, PlayError, State
from evolve.chance import derive_seed
from evolve.genome import canonical, rules_of
from evolve.novelty.variants import variants
from evolve.pruning.dead_rules import without_rules_dead_in
from ludemes.catalogue import bind, to_syntax
from ludemes.library.game import GameRules

LINES = 20
PLIES = 150
ALIKE = 18
"""Games that agree in this many lines are twins."""


class Entry(NamedTuple):
    name: str
    text: str
    relatives: tuple[str, ...] = ()
    """The game is also played on the board, and from the start, of each of these."""


class Likeness(NamedTuple):
    lines: int
    name: str
    other: str


def nearest(seeds: Sequence[Entry], games: Sequence[Entry], pool: Executor) -> list[Likeness]:
    """For each game, the seed or earlier game with which it agrees in the most lines."""
    entries = [*seeds, *games]
    lines = np.array(list(pool.map(_lines, [entry.text for entry in entries])))
    places = range(len(seeds), len(entries))
    agreements = pool.map(_agreement, games, [lines[: place + 1] for place in places])
    return [
        Likeness(int(agreement.max()), game.name, entries[agreement.argmax()].name)
        for game, agreement in zip(games, agreements, strict=True)
    ]


def _agreement(game: Entry, lines: NDArray[np.int64]) -> NDArray[np.int64]:
    """With each row of `lines` but the last, which is the game's own, as written or in a telling disguise."""
    earlier = lines[:-1]
    best: NDArray[np.int64] = (earlier == lines[-1]).sum(axis=1)
    relatives = [to_syntax(rules_of(text)) for text in game.relatives]
    rules = rules_of(game.text)
    for form in variants(to_syntax(rules), relatives):
        with suppress(ludemes.LudemeError, PlayError), ludemes.load(bind(form, GameRules)) as played:
            agreement = np.zeros_like(best)
            for number in range(LINES):
                agreement += earlier[:, number] == _hash(played, number)
                if number + 1 - agreement.max() > LINES - ALIKE:
                    break
            if agreement.max() >= ALIKE:
                # The likeness means nothing if the disguise has put a real rule out of play.
                shown = _lines(canonical(without_rules_dead_in(rules, bind(form, GameRules))))
                if (lines[-1] == shown).sum() >= ALIKE:
                    best = np.maximum(best, agreement)
    return best


def _lines(text: str) -> list[int]:
    with ludemes.load(rules_of(text)) as game:
        return [_hash(game, number) for number in range(LINES)]


def _hash(game: Game, number: int) -> int:
    return derive_seed(repr(list(_line(game, number))))


def _line(game: Game, number: int) -> Iterator[object]:
    """All that a player would see in one random game, but for the names of pieces."""
    rng, state = Random(number), game.start(number)
    with suppress(PlayError):
        while not state.over and state.plies < PLIES:
            names = [(_site(move.source), _site(move.target), move.is_swap) for move in state.moves()]
            chosen = rng.choice(choices := sorted(set(names)))
            yield state.mover, choices
            moves = [move for move, name in zip(state.moves(), names, strict=True) if name == chosen]
            outcomes = {_position(after): after for after in map(state.play, moves)}
            yield (seen := sorted(outcomes))
            state = outcomes[seen[int(rng.random() * len(seen))]]
        yield state.ranks


def _site(site: int | None) -> int:
    return -1 if site is None else site


def _position(state: State) -> str:
    """A piece's name ends with its owner's number."""
    return repr(
        [(each.site, each.count, each.name[-1:] in "12" and each.name[-1:]) for each in state.pieces()]
    )
