"""What a learner sees of a position: numbers for each site, from the side of one colour."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.environment.positions import Positions
from engine.environment.survey import Survey
from engine.machine import Field, Setup
from engine.machine.core import stacks
from engine.machine.core.site_view import COVERED
from engine.machine.pieces.dice import PENDING_FACES, USABLE
from engine.machine.program import Program
from engine.machine.state import fields

_MOST_LEVELS = 8


@dataclass(frozen=True)
class Sight:
    """Some positions, and how they are looked at."""

    positions: Positions
    viewers: NDArray[np.integer]
    """A colour for each."""
    rolled: NDArray[np.bool_]
    """Whether each one's moves are made with the coming roll."""
    slots: NDArray[np.intp] | slice
    """Those to show, in order."""

    def on_sites(self, field: Field) -> NDArray[Any]:
        values = self.positions[field]
        return values[:, self.slots] if isinstance(self.slots, slice) else values.take(self.slots, axis=1)


@dataclass(frozen=True)
class Features:
    names: Sequence[str]
    read: Callable[[Sight], NDArray[Any]]
    """Gives an array by position, feature and site. With only one site, the numbers hold for all of them."""
    are_flags: bool = True


def features_of(program: Program, survey: Survey) -> list[Features]:
    found = (*_pieces(program, survey), *_site_numbers(program), *_hands(program.setup))
    found += (*_dice(program.setup), *_numbers(program, survey), _colour(program.setup))
    return [each for each in found if each.names]


def _sides(setup: Setup) -> dict[str, NDArray[np.intp]]:
    """The players in turn from the viewer, and then the other owners. Each has its number for every viewer."""
    viewers, players = np.arange(setup.shared), setup.players
    rivals = ["enemy"] if players == 2 else [f"enemy {turn}" for turn in range(1, players)]
    sides = {name: (viewers - 1 + turn) % players + 1 for turn, name in enumerate(["own", *rivals])}
    return sides | {"neutral": viewers * 0, "shared": viewers * 0 + setup.shared}


def _piece_numbers(setup: Setup) -> dict[tuple[str, int], int]:
    """By kind and owner. Dice are left out."""
    dice = {die.piece for die in setup.dice}
    return {(piece.kind, piece.owner): at for at, piece in enumerate(setup.pieces) if at and at not in dice}


def _pieces(program: Program, survey: Survey) -> Iterator[Features]:
    numbers, absent = _piece_numbers(program.setup), len(program.setup.pieces)
    planes = {
        f"{side} {kind}": wanted
        for side, owners in _sides(program.setup).items()
        for kind in dict.fromkeys(kind for kind, _ in numbers)
        if min(wanted := [numbers.get((kind, owner), absent) for owner in owners.tolist()]) < absent
    }
    by_viewer = np.array([*planes.values()], program.layout.shape(fields.WHAT).element.format).T

    def read(depth: int, sight: Sight) -> NDArray[Any]:
        if depth:
            nodes = sight.on_sites(stacks.TOP)
            for _ in range(depth):
                nodes = sight.positions.entries(stacks.BELOW, nodes)
            pieces = sight.positions.entries(stacks.POOLED[fields.WHAT], nodes)
        else:
            pieces = sight.on_sites(fields.WHAT)
        return np.asarray(pieces[:, None] == by_viewer.take(sight.viewers, axis=0)[..., None])

    for depth in range(min(survey.tallest_mixed_stack, _MOST_LEVELS)):
        yield Features([name + f", {depth} down" * bool(depth) for name in planes], partial(read, depth))


def _site_numbers(program: Program) -> Iterator[Features]:
    def read(field: Field, sight: Sight) -> NDArray[Any]:
        return sight.on_sites(field)[:, None]

    def marked(field: Field, sight: Sight) -> NDArray[Any]:
        sites = np.arange(program.setup.nowhere + 1)[sight.slots]
        return np.asarray(sight.positions[field][..., None] == sites)

    for field in (fields.COUNT, *fields.ATTRIBUTES, COVERED):
        if field in program.live:
            yield Features([field.name], partial(read, field), are_flags=field is COVERED)
    for field in (fields.LAST_FROM, fields.LAST_TO):
        if field in program.live:
            yield Features([field.name], partial(marked, field))


def _hands(setup: Setup) -> Iterator[Features]:
    """How many pieces of each kind a side holds."""
    dice = {die.site for die in setup.dice}
    held = {site: hand.owner for hand in setup.hands for site in hand.sites if site not in dice}
    kinds = list(dict.fromkeys(kind for kind, _ in _piece_numbers(setup))) or [""]
    # A count of no piece at all is one of seeds, which go with the first kind.
    is_kind = np.array([[(piece.kind or kinds[0]) == kind for kind in kinds] for piece in setup.pieces])
    sites, holders = list(held), np.array([*held.values()])

    def read(owners: NDArray[np.intp], sight: Sight) -> NDArray[Any]:
        pieces = sight.positions[fields.WHAT][:, sites]
        counts = np.maximum(sight.positions[fields.COUNT][:, sites], pieces != 0)
        counts = counts * (owners[sight.viewers][:, None] == holders)
        return np.expand_dims((is_kind[pieces] * counts[..., None]).sum(axis=1), -1)

    for side, owners in _sides(setup).items():
        if np.isin(owners, holders).any():
            names = [f"{side} hand {kind}".strip() for kind in kinds]
            yield Features(names, partial(read, owners), are_flags=False)


def _dice(setup: Setup) -> Iterator[Features]:
    """What each die is worth to the mover: 0 once it has been used."""

    def read(number: int, sight: Sight) -> NDArray[Any]:
        coming = np.array(setup.dice[number].faces)[sight.positions[PENDING_FACES][:, number]]
        return np.where(sight.rolled, coming, sight.positions[USABLE][:, number])[:, None, None]

    for number in range(len(setup.dice)):
        yield Features([f"die {number + 1}"], partial(read, number), are_flags=False)


def _numbers(program: Program, survey: Survey) -> Iterator[Features]:
    setup = program.setup
    sides = dict(list(_sides(setup).items())[: setup.players])
    by_viewer = np.array([*sides.values()]).T

    def single(field: Field, sight: Sight) -> NDArray[Any]:
        return sight.positions[field][..., None]

    def by_side(field: Field, sight: Sight) -> NDArray[Any]:
        return np.take_along_axis(sight.positions[field], by_viewer[sight.viewers], axis=1)[..., None]

    shown = [field for field in program.live if field.observed]
    shown += [fields.MOVES_THIS_TURN] * survey.has_long_turns + [fields.PASS_RUN] * survey.has_passes
    for field in sorted(shown, key=lambda field: field.name):
        if len(program.layout.shape(field).initial) == 1:
            yield Features([field.name], partial(single, field), are_flags=False)
        else:
            names = [f"{side} {field.name}" for side in sides]
            yield Features(names, partial(by_side, field), are_flags=False)


def _colour(setup: Setup) -> Features:
    """The viewer's, on which goals and directions may depend."""
    colours = np.arange(2, setup.shared)
    names = [f"viewer is colour {colour}" for colour in colours]
    return Features(names, lambda sight: (sight.viewers[:, None] == colours)[..., None])
