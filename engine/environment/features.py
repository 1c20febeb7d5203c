"""What a learner sees of a position: numbers for each site, from the side of one colour."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from engine.environment.planes import Planes
from engine.environment.survey import Survey
from engine.machine import Field, Setup
from engine.machine.core import stacks
from engine.machine.core.site_view import COVERED
from engine.machine.pieces.dice import PENDING_FACES, USABLE
from engine.machine.program import Program
from engine.machine.state import fields
from engine.wasm import I32, U8, Int, Value, choose, maximum

_MOST_LEVELS = 8


@dataclass(frozen=True)
class Features:
    names: Sequence[str]
    write: Callable[[Planes], None]
    """Writes the code that fills a plane for each name."""
    are_flags: bool = True


def features_of(program: Program, survey: Survey, slots: Sequence[int]) -> list[Features]:
    setup = program.setup
    found = [_pieces(program, survey), *_site_numbers(program), *_hands(setup), _dice(setup)]
    found += [*_numbers(program, survey), _colour(setup), *[_SITES] * (min(slots) < 0)]
    return [each for each in found if each.names]


def _sides(setup: Setup) -> dict[str, list[int]]:
    """The players in turn from the viewer, and then the other owners. Each has its number for every viewer."""
    viewers, players = range(setup.shared), setup.players
    rivals = ["enemy"] if players == 2 else [f"enemy {turn}" for turn in range(1, players)]
    sides = {
        name: [(viewer - 1 + turn) % players + 1 for viewer in viewers]
        for turn, name in enumerate(["own", *rivals])
    }
    return sides | {"neutral": [0] * setup.shared, "shared": [setup.shared] * setup.shared}


def _piece_numbers(setup: Setup) -> dict[int, tuple[str, int]]:
    """The kind and owner of each. Dice are left out."""
    dice = {die.piece for die in setup.dice}
    return {at: (piece.kind, piece.owner) for at, piece in enumerate(setup.pieces) if at and at not in dice}


def _piece_planes(setup: Setup) -> tuple[list[str], list[int | None]]:
    """Their names, and for each viewer in turn, the plane of each piece."""
    numbers = _piece_numbers(setup)
    shown = {
        f"{side} {kind}": (kind, owners)
        for side, owners in _sides(setup).items()
        for kind, owner in numbers.values()
        if owner in owners
    }
    found: list[int | None] = []
    for viewer in range(setup.shared):
        planes = {(kind, owners[viewer]): plane for plane, (kind, owners) in enumerate(shown.values())}
        found += [planes[numbers[piece]] if piece in numbers else None for piece in range(len(setup.pieces))]
    return list(shown), found


def _pieces(program: Program, survey: Survey) -> Features:
    setup = program.setup
    shown, found = _piece_planes(setup)
    levels = range(min(survey.tallest_mixed_stack, _MOST_LEVELS))

    pieces = len(setup.pieces)

    def match_tops(planes: Planes) -> None:
        by_viewer = [found[first : first + pieces] for first in range(0, len(found), pieces)]
        wanted = [
            own.index(plane) if plane in own else pieces for own in by_viewer for plane in range(len(shown))
        ]
        planes.match(fields.WHAT, planes.code.table(wanted).shifted(planes.viewer * len(shown)), len(shown))

    def mark_each(planes: Planes) -> None:
        code = planes.code
        plane_of = code.table(-1 if plane is None else plane for plane in found).shifted(
            planes.viewer * pieces
        )

        def mark(level: int, piece: Value, cell: Int) -> None:
            with code.when((plane := code.let(plane_of[piece])) >= 0):
                planes.after(level * len(shown)).put(plane * len(planes.slots) + cell, 1)

        def mark_site(slot: Int, cell: Int) -> None:
            mark(0, planes.field(fields.WHAT)[slot], cell)
            node = code.variable(planes.field(stacks.TOP)[slot])
            with code.block() as bottom:
                for level in levels[1:]:
                    node.set(planes.field(stacks.BELOW)[node])
                    bottom.go_unless(node)
                    mark(level, planes.field(stacks.POOLED[fields.WHAT])[node], cell)

        planes.each_site(mark_site)

    write = match_tops if len(levels) == 1 and program.layout.shape(fields.WHAT).element is U8 else mark_each
    return Features([name + f", {level} down" * bool(level) for level in levels for name in shown], write)


def _site_numbers(program: Program) -> Iterator[Features]:
    def copy(field: Field, planes: Planes) -> None:
        planes.each_site(lambda slot, cell: planes.put(cell, planes.field(field)[slot]))

    def mark(field: Field, planes: Planes) -> None:
        site = planes.code.let(planes.field(field).value)
        planes.each_site(lambda slot, cell: planes.put(cell, site == slot))

    for field in (fields.COUNT, *fields.ATTRIBUTES, COVERED):
        if field in program.live:
            yield Features([field.name], partial(copy, field), are_flags=field is COVERED)
    for field in (fields.LAST_FROM, fields.LAST_TO):
        if field in program.live:
            yield Features([field.name], partial(mark, field))


def _hands(setup: Setup) -> Iterator[Features]:
    """How many of each piece a side holds, and how many in all. Seeds may be a count of no piece."""
    dice = {die.site for die in setup.dice}
    held = {site: hand.owner for hand in setup.hands for site in hand.sites if site not in dice}
    shown, found = _piece_planes(setup)

    def write(owners: list[int], planes: Planes) -> None:
        code, owner = planes.code, planes.code.let(planes.code.table(owners)[planes.viewer])
        plane_of = code.table(len(shown) if plane is None else plane for plane in found)
        plane_of_piece = plane_of.shifted(planes.viewer * len(setup.pieces))
        counts, total = code.zeroed(I32, len(shown) + 1), code.variable(0)
        with code.range(len(held)) as index, code.when(code.table(held.values())[index] == owner):
            slot = code.let(code.table(held)[index])
            top = code.let(planes.field(fields.WHAT)[slot])
            count = code.let(maximum(planes.field(fields.COUNT)[slot], top != 0))
            total.add(count)
            if setup.stacks:
                node = code.variable(planes.field(stacks.TOP)[slot])
                with code.loop() as bottom:
                    bottom.go_unless(node)
                    counts[plane_of_piece[planes.field(stacks.POOLED[fields.WHAT])[node]]] += 1
                    node.set(planes.field(stacks.BELOW)[node])
            else:
                counts[plane_of_piece[top]] += count
        for plane in range(len(shown)):
            planes.fill(plane, counts[plane])
        planes.fill(len(shown), total)

    for side, owners in _sides(setup).items():
        if not set(owners).isdisjoint(held.values()):
            yield Features(
                [f"{side} hand: {name}" for name in (*shown, "all")], partial(write, owners), False
            )


def _dice(setup: Setup) -> Features:
    """What each die is worth to the mover: 0 once it has been used."""

    def write(planes: Planes) -> None:
        for number, die in enumerate(setup.dice):
            coming = planes.code.table(die.faces)[planes.field(PENDING_FACES)[number]]
            planes.fill(number, choose(planes.rolled, coming, planes.field(USABLE)[number]))

    return Features([f"die {number}" for number, _ in enumerate(setup.dice, 1)], write, are_flags=False)


def _numbers(program: Program, survey: Survey) -> Iterator[Features]:
    sides = dict(list(_sides(program.setup).items())[: program.setup.players])

    def single(field: Field, planes: Planes) -> None:
        planes.fill(0, planes.field(field).value)

    def by_side(field: Field, planes: Planes) -> None:
        for plane, owners in enumerate(sides.values()):
            planes.fill(plane, planes.field(field)[planes.code.table(owners)[planes.viewer]])

    shown = [field for field in program.live if field.observed]
    shown += [fields.MOVES_THIS_TURN] * survey.has_long_turns + [fields.PASS_RUN] * survey.has_passes
    for field in sorted(shown, key=lambda field: field.name):
        if len(program.layout.shape(field).initial) == 1:
            yield Features([field.name], partial(single, field), are_flags=False)
        else:
            yield Features(
                [f"{side} {field.name}" for side in sides], partial(by_side, field), are_flags=False
            )


def _colour(setup: Setup) -> Features:
    """The viewer's, on which goals and directions may depend."""
    colours = range(2, setup.shared)

    def write(planes: Planes) -> None:
        for plane, colour in enumerate(colours):
            planes.fill(plane, planes.viewer == colour)

    return Features([f"viewer is colour {colour}" for colour in colours], write)


_SITES = Features(["is a site"], lambda planes: planes.each_site(lambda _, cell: planes.put(cell, 1)))
