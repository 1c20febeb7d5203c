"""Dice. The roll that is to come is part of the state, so that all the legal moves share it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial, reduce
from operator import and_

from engine.machine.core import CodeGen, action, chance_below
from engine.machine.core.chance import CHANCE
from engine.machine.core.stacks import POOLED
from engine.machine.pieces.actions import add_piece, set_attribute
from engine.machine.play.turn import note_setup
from engine.machine.state import OFF, PIECE_STATE, Event, Field, FieldShape, Setup, single
from engine.wasm import I32, TRUE, U8, Element, Int, Value, as_value


def _draw_pending(code: CodeGen) -> None:
    for number, die in enumerate(code.setup.dice):
        code[PENDING_FACES][number] = chance_below(code, len(die.faces))


def _total_faces(code: CodeGen) -> None:
    _total(code, partial(face_value, code))


def _ready(code: CodeGen) -> None:
    for number in range(len(code.setup.dice)):
        code[USABLE][number] = face_value(code, number)
    _total_faces(code)


def _per_die(element: Element, setup: Setup) -> FieldShape:
    return FieldShape(element, [0] * len(setup.dice))


PENDING_FACES: Field = Field(
    "faces to be rolled",
    partial(_per_die, U8),
    {Event.RESEEDED: _draw_pending, Event.PLY_ENDS: _draw_pending},
)
USABLE: Field = Field("pips to be used", partial(_per_die, I32), {Event.SET_UP: _ready})
"""What each die is worth to `forEach Die`: 0 once it has been used."""
TOTAL = Field("pips", lambda setup: FieldShape(I32, [0] * len(setup.hands)), {Event.PLY_ENDS: _total_faces})
"""For each hand of dice."""
ALL_EQUAL = single("dice are all equal", element=U8, span=(0, 1))
UNFORESEEN = {CHANCE, PENDING_FACES, POOLED[PIECE_STATE]}
"""What a roll changes, and a rule could read, that `foreseen` does not."""


def lay_out(code: CodeGen) -> None:
    """Call before the start rules."""
    for die in code.setup.dice:
        code.need(CHANCE, PIECE_STATE, PENDING_FACES, USABLE, TOTAL, ALL_EQUAL)
        add_piece.now(code, die.site, die.piece, 1)
        note_setup.now(code, die.site)


def face_value(code: CodeGen, number: int) -> Value:
    die = code.setup.dice[number]
    shown = code[PIECE_STATE][die.site]
    face = code.checked(shown, len(die.faces), "a die shows a face that it does not have")
    return code.table(die.faces)[face]


def write_roll(code: CodeGen) -> None:
    """Adds the roll of all the dice to the move that is being generated."""
    _roll(code, *(code[PENDING_FACES][number] for number in range(len(code.setup.dice))))


@contextmanager
def foreseen(code: CodeGen, rolls: Value) -> Iterator[None]:
    """If the dice are to be rolled, the body sees them as they will lie. It must leave `UNFORESEEN` alone."""
    dice, hands = code.setup.dice, dict.fromkeys(die.hand for die in code.setup.dice)
    cells = [(PIECE_STATE, die.site) for die in dice] + [(USABLE, number) for number in range(len(dice))]
    cells += [(TOTAL, hand) for hand in hands] + [(ALL_EQUAL, 0)]
    real = [code.let(code[field][index]) for field, index in cells]
    with code.when(rolls):
        faces = [code.let(code[PENDING_FACES][number]) for number in range(len(dice))]
        for number, (die, face) in enumerate(zip(dice, faces, strict=True)):
            code[PIECE_STATE][die.site], code[USABLE][number] = face, code.table(die.faces)[face]
        _add_up(code, faces)

    def put_back() -> None:
        for (field, index), value in zip(cells, real, strict=True):
            code[field][index] = value

    with code.finally_(put_back):
        yield


@action
def _roll(code: CodeGen, *faces: Value) -> None:
    for number, face in enumerate(faces):
        turn_die.change(code, face, number=number)
    _add_up(code, faces)
    _draw_pending(code)


def _add_up(code: CodeGen, faces: Sequence[Value]) -> None:
    code[ALL_EQUAL].set(reduce(and_, (face == faces[0] for face in faces), TRUE))
    _total(code, lambda number: code[USABLE][number])


@action
def turn_die(code: CodeGen, face: Value, *, number: int) -> None:
    """Makes a die show a face, by its index, and be usable again."""
    set_attribute.change(code, as_value(code.setup.dice[number].site), as_value(OFF), face, field=PIECE_STATE)
    code[USABLE][number] = face_value(code, number)


@action
def use_dice(code: CodeGen, chosen: Value) -> None:
    """A bit for each die."""
    for number in range(len(code.setup.dice)):
        code[USABLE][number] *= ~chosen.bit(number)


def _total(code: CodeGen, pips: Callable[[int], Int]) -> None:
    totals: dict[int, Value] = {}
    for number, die in enumerate(code.setup.dice):
        totals[die.hand] = code.let(totals.get(die.hand, as_value(0)) + pips(number))
    for hand, total in totals.items():
        code[TOTAL][hand] = total
