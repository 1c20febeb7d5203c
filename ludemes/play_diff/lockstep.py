"""Playing two games move for move, and noticing when they part."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import product
from random import Random
from typing import NamedTuple, TypeAlias

from engine import Game
from engine.errors import LudogenError
from engine.inspection import has_chance, setup_of
from ludemes.play_diff.difference import Difference, Luck, Route, shown_roll
from ludemes.play_diff.notation import Notation
from ludemes.play_diff.observations import ObservedState, View, listed

Sides: TypeAlias = tuple[list[ObservedState], list[ObservedState]]

_MOST_LOOKALIKES = 32
_MOST_REDRAWS = 300
_SIGMAS = 5.5


class Ply(NamedTuple):
    mover: int
    move: str
    luck: Luck
    outcome: int = 0
    """Which of the positions that moves with these sites lead to."""


class JointPosition(NamedTuple):
    """Each game's states that these plies may have led to. They all look alike, but may differ unseen."""

    sides: Sides
    seed: int
    plies: tuple[Ply, ...] = ()

    @property
    def mover(self) -> int | None:
        return self.sides[0][0].view.mover


class Divergence(LudogenError):
    """The games differ here. It carries the search out of whatever line it was on."""

    def __init__(self, node: JointPosition, aspect: str, luck: Luck | None = None) -> None:
        self.node, self.aspect, self.luck = node, aspect, luck


class Lockstep:
    """Its methods raise `Divergence`. Where chance alone may have parted the games, they give no way on."""

    def __init__(self, first: Game, second: Game) -> None:
        self.games = first, second
        self.compared = 0
        self._notations = Notation(), Notation(like=first.board)
        starts = first.start(), second.start()
        self.has_chance = any(map(has_chance, starts))
        first_dice, second_dice = ([die.faces for die in setup_of(start).dice] for start in starts)
        self._same_dice = first_dice == second_dice

    def start(self, seed: int) -> list[JointPosition]:
        def started(side: int, seed: int) -> list[ObservedState]:
            return [ObservedState(self.games[side].start(seed), self._notations[side])]

        node = JointPosition((started(0, seed), started(1, seed)), seed)
        if self.games[0].players != self.games[1].players:
            raise Divergence(node, "players")
        return self._matched(node, Luck(0, 0), lambda side, luck: _facts(started(side, luck.rest)))

    def moves(self, node: JointPosition, luck: Luck) -> tuple[JointPosition, list[str]]:
        """The node with this ply's chance settled, and the moves of both games."""
        ready = node._replace(sides=(_lucky(node.sides[0], luck), _lucky(node.sides[1], luck)))
        first, second = map(_moves, ready.sides)
        if first == second:
            return ready, sorted(first)
        if self._is_beyond_chance(ready, luck, lambda side, again: _moves(_lucky(node.sides[side], again))):
            raise Divergence(ready, "moves", luck)
        return ready, sorted(first & second)

    def play(self, ready: JointPosition, move: str, luck: Luck) -> list[JointPosition]:
        """A node for each position that moves with these sites lead to."""
        assert ready.mover is not None
        sides = _after(ready.sides[0], move), _after(ready.sides[1], move)
        node = JointPosition(sides, ready.seed, (*ready.plies, Ply(ready.mover, move, luck)))
        return self._matched(
            node, luck, lambda side, again: _facts(_after(_lucky(ready.sides[side], again), move))
        )

    def _matched(
        self, node: JointPosition, luck: Luck, redraw: Callable[[int, Luck], Iterable[Hashable]]
    ) -> list[JointPosition]:
        self.compared += 1
        groups: dict[View, Sides] = {}
        for side, observations in enumerate(node.sides):
            for each in observations:
                groups.setdefault(each.view, ([], []))[side].append(each)
        shared = [sides for sides in groups.values() if all(sides)]
        if len(shared) < len(groups) and self._is_beyond_chance(node, luck, redraw):
            lone = [
                [each for sides in groups.values() if not all(sides) for each in sides[n]] for n in (0, 1)
            ]
            pairs = product(lone[0] or node.sides[0], lone[1] or node.sides[1])
            one, other = min(pairs, key=lambda pair: len(pair[0].view.pieces ^ pair[1].view.pieces))
            aspect = next(
                name for name, a, b in zip(View._fields, one.view, other.view, strict=True) if a != b
            )
            raise Divergence(node._replace(sides=([one], [other])), aspect)
        return [
            JointPosition(sides, node.seed, _with_outcome(node.plies, outcome))
            for outcome, sides in enumerate(shared)
            if max(map(len, sides)) <= _MOST_LOOKALIKES
        ]

    def _is_beyond_chance(
        self, node: JointPosition, luck: Luck, redraw: Callable[[int, Luck], Iterable[Hashable]]
    ) -> bool:
        """Equal games may use the same luck differently, so some fact must be far likelier in one of them."""
        if not any(has_chance(side[0].state) for side in node.sides):
            return True
        rng = Random(luck.rest)
        first: Counter[Hashable] = Counter()
        second: Counter[Hashable] = Counter()
        for _ in range(_MOST_REDRAWS):
            again = Luck(luck.dice if self._same_dice else rng.getrandbits(32), rng.getrandbits(32))
            first.update(redraw(0, again))
            second.update(redraw(1, again))
            self.compared += 1
            if any((first[x] - second[x]) ** 2 > _SIGMAS**2 * (first[x] + second[x]) for x in first | second):
                return True
        return False

    def report(self, divergence: Divergence) -> Difference:
        node, aspect, luck = divergence.node, divergence.aspect, divergence.luck
        one, other = node.sides[0][0], node.sides[1][0]
        if aspect == "players":
            first, second = (f"it is for {game.players}" for game in self.games)
        elif luck is None:
            first, second = one.describe(aspect, other), other.describe(aspect, one)
        else:
            (one, first), (other, second) = _own_moves(*node.sides, luck), _own_moves(*node.sides[::-1], luck)
        lucks = [ply.luck for ply in node.plies] + ([luck] if luck else [])
        route = Route(node.seed, tuple(lucks), (one.choices, other.choices))
        steps = zip(node.plies, route.states(self.games[0], 0), one.choices, strict=False)
        moves = tuple(ply.move + shown_roll(state, ply.luck, choice) for ply, state, choice in steps)
        return Difference(moves, aspect, first, second, route)


def _own_moves(
    own: Sequence[ObservedState], others: Sequence[ObservedState], luck: Luck
) -> tuple[ObservedState, str]:
    theirs = _moves(others)
    witness = max(own, key=lambda each: len(set(each.moves) - theirs))
    extra, lacking = sorted(set(witness.moves) - theirs), sorted(theirs - _moves(own))
    said = f"can play {listed(extra)}" if extra else f"cannot play {listed(lacking)}"
    return witness, f"player {witness.view.mover} {said}{shown_roll(witness.state, luck)}"


def _with_outcome(plies: tuple[Ply, ...], outcome: int) -> tuple[Ply, ...]:
    return (*plies[:-1], plies[-1]._replace(outcome=outcome)) if outcome else plies


def _lucky(observations: list[ObservedState], luck: Luck) -> list[ObservedState]:
    return [each.given(luck) if has_chance(each.state) else each for each in observations]


def _moves(observations: Sequence[ObservedState]) -> set[str]:
    return {move for each in observations for move in each.moves}


def _after(observations: list[ObservedState], move: str) -> list[ObservedState]:
    played = (each.play(n) for each in observations for n, name in enumerate(each.moves) if name == move)
    return list({each.state: each for each in reversed(list(played))}.values())[::-1]


def _facts(observations: list[ObservedState]) -> set[Hashable]:
    return {fact for each in observations for fact in each.facts()}
