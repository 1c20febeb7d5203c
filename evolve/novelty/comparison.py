"""What a worker finds out about an offspring's likeness to its relatives, from the agents' games."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import ludemes
from engine import Transcript
from evolve.genome import rules_of
from evolve.novelty.variants import misere, results, variants
from evolve.pruning.cuts import Cut, prune
from evolve.similarity.skilled_play import ALIKE, SkilledPlay
from ludemes.catalogue import bind, to_syntax, walk
from ludemes.rules import End, GameRules
from ludemes.syntax import Node


class Relative(NamedTuple):
    """A known or written game that an offspring may repeat."""

    name: str
    text: str


class Likeness(NamedTuple):
    core: GameRules
    """The game without the endings that seldom decide it."""
    agreements: Mapping[str, float]
    """In skilled play, by the relative's name."""
    fuel: int


def compare(
    rules: GameRules,
    games: Sequence[Transcript],
    max_plies: int,
    relatives: Sequence[Relative],
    earlier: Likeness | None = None,
) -> Likeness:
    """`games` were played under these rules. It stops at the first relative that plays alike.

    With an earlier comparison, the core stays as it was, and the higher agreement with each relative counts.
    """
    with ludemes.load(rules) as game:
        play = SkilledPlay(game, games, max_plies)
    core, agreements = (earlier.core, dict(earlier.agreements)) if earlier else (_core(rules, play), {})
    for name, variant in _set_out(relatives, core):
        agreement = play.agreement(variant)
        agreements[name] = max(agreements.get(name, 0.0), agreement)
        if agreement >= ALIKE:
            break
    return Likeness(core, agreements, play.fuel + (earlier.fuel if earlier else 0))


def _set_out(relatives: Sequence[Relative], game: GameRules) -> Iterator[tuple[str, Node]]:
    """A game's misère form is one of its variants."""
    own = results(game)
    for name, text in relatives:
        with suppress(ludemes.LudemeError):
            known = rules_of(text)
            opposite = misere(known)
            for each in (known, opposite) if own & results(opposite) else (known,):
                yield from ((name, variant) for variant in variants(each, game))


def _core(rules: GameRules, play: SkilledPlay) -> GameRules:
    endings = {part.place for end in walk(rules) if isinstance(end, End) for part in walk(end)} - {None}

    def accepts(least: float, simpler: Node, cut: Cut) -> bool:
        return cut.part.place in endings and play.agreement(simpler) >= least

    core: Node = to_syntax(rules)
    # The rarest go first, since together they may decide only so many games.
    for least in (1, (1 + ALIKE) / 2, ALIKE):
        core = prune(core, partial(accepts, least))
    return bind(core, GameRules)
