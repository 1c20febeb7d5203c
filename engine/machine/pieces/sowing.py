"""The actions that drop seeds from one pit into others.

A pit keeps the attributes that it had when the sowing was generated. Which attributes a game has is known only
once all its rules are written, so the actions are written by functions that come after the rules.
"""

from __future__ import annotations

from engine.board import SiteKind
from engine.board.tracks import LaidTrack
from engine.machine.core import CodeGen, CodeStage, SiteView, action, count_in, owner_of, subroutine
from engine.machine.geometry.tracks import Course
from engine.machine.pieces import quirks
from engine.machine.pieces.actions import move_piece, storage
from engine.machine.pieces.quirks import Landing
from engine.machine.play.last_move import TOUCHED, note_action
from engine.machine.state import ATTRIBUTES, COUNT, OFF, WHAT, WHO, Event, Field
from engine.wasm import Value, choose


@subroutine(CodeStage.MACHINE)
def write_drop(code: CodeGen, source: Value, target: Value, seeds: Value) -> None:
    """Adds to the move the dropping of some seeds from one slot into another."""
    fields, nowhere = _attributes(code), code.setup.nowhere
    kept = (choose(code[f][source] != code[f][target], code[f][target], OFF) for f in fields)
    _drop(code, source.assume(0, nowhere), target.assume(0, nowhere), seeds, *kept, fields=fields)


def write_round(
    course: Course, kind: SiteKind, place: Value, seeds: Value, include_start: bool, at_once: bool
) -> None:
    """Adds to the move the sowing of one seed a pit round a looped track, from the pit at a place.

    With `at_once`, it may make the change instead. The seeds must be more than none.
    """
    code, tracks = course.code, course.tracks

    def body(place: Value, seeds: Value) -> None:
        if not _attributes(code):
            sow = _sow_round.change if at_once and not code.steps.are_journalled else _sow_round
            sow(code, place, seeds, tracks=tracks, kind=kind, include_start=include_start)
            return
        walk = _Round(code, tracks, kind, place, include_start)
        with code.range(seeds):
            write_drop(code, walk.source, walk.advance(), 1)

    code.outline(("write round", kind, include_start, at_once), body, place, seeds)


class _Round:
    def __init__(
        self, code: CodeGen, tracks: tuple[LaidTrack, ...], kind: SiteKind, place: Value, include_start: bool
    ) -> None:
        self._course, self._view = Course(code, tracks, 0), SiteView(code, kind)
        self._place, self._include_start = code.variable(place), include_start
        self._start = code.let(self._course.site_at(place))
        self.source = code.let(self._view.slot(self._start))

    def advance(self) -> Value:
        """Gives the slot of the next pit."""
        course, place = self._course, self._place
        place.set(course.after(place))
        if not self._include_start:
            with course.code.when(course.site_at(place) == self._start):
                place.set(course.after(place))
        return course.code.let(self._view.slot(course.code.let(course.site_at(place))))


@action
def _sow_round(
    code: CodeGen,
    place: Value,
    seeds: Value,
    *,
    tracks: tuple[LaidTrack, ...],
    kind: SiteKind,
    include_start: bool,
) -> None:
    walk = _Round(code, tracks, kind, place, include_start)
    on_board = all(0 <= site < SiteView(code, kind).size for track in tracks for site in track.sites)
    with code.block() as done:
        if on_board and not code.setup.stacks and not _moves_are_watched(code):
            lengths = code.table(len(track.elements) for track in tracks for _ in track.elements)
            none_return = seeds < lengths[place] if include_start else lengths[place] > 1
            with code.when(none_return & (seeds <= code[COUNT][walk.source])):
                _scatter(code, walk, seeds)
                done.go()
        with code.range(seeds):
            move_piece.change(code, walk.source, walk.advance(), landing=Landing.LIKE)


def _moves_are_watched(code: CodeGen) -> bool:
    return bool(code.layout.handlers(Event.PIECES_MOVED)) or any(map(code.uses, TOUCHED))


def _scatter(code: CodeGen, walk: _Round, seeds: Value) -> None:
    """Drops seeds from a pit that has them and gets none back, with no branch on what each pit holds."""
    held, counts, what = storage(code), code[COUNT], code.let(code[WHAT][walk.source])
    owner, last = code.let(owner_of(code, what)), code.variable(0, 0, code.setup.nowhere - 1)
    with held.changing(walk.source):
        left = code.let(counts[walk.source] - seeds)
        counts[walk.source] = left
        for field in (WHAT, WHO):
            code[field][walk.source] *= left != 0
    with code.range(seeds):
        pit = walk.advance()
        if len(code.setup.pieces[1:]) > 1:
            quirks.check_landing(code, pit, what, Landing.LIKE)
        with held.changing(pit):
            joined = code.let(counts[pit] * (code[WHAT][pit] == what))
            counts[pit] = held.fitting(COUNT, joined + 1)
            code[WHAT][pit] = what
            code[WHO][pit] = choose(joined, code[WHO][pit], owner)
        last.set(pit)
    note_action(code, walk.source, last)


@action
def _drop(
    code: CodeGen, source: Value, target: Value, seeds: Value, *kept: Value, fields: tuple[Field, ...]
) -> None:
    with code.range(seeds):
        had_seed = code.let(count_in(code, source) != 0)
        move_piece.change(code, source, target, landing=Landing.LIKE)
        for field, amount in zip(fields, kept, strict=True):
            with code.when(had_seed & (amount != OFF) & (target != code.setup.nowhere)):
                code[field][target] = amount


def _attributes(code: CodeGen) -> tuple[Field, ...]:
    return () if code.setup.stacks else tuple(filter(code.uses, ATTRIBUTES))
