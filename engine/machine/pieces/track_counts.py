"""How far along the pieces are, in games where a track comes to a site more than once.

The state counts each kind of piece at each place. A piece that moves goes to the next visit to its new site.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial

from engine.board.tracks import LaidTrack
from engine.machine.core import CodeGen
from engine.machine.geometry.tracks import NOWHERE, Course, tables_of
from engine.machine.state import Event, Field, FieldShape, Setup
from engine.wasm import I16, Array, Int, Value, choose

Tracks = tuple[LaidTrack, ...]


def is_kept(tracks: Tracks) -> bool:
    return any(track.revisits for track in tracks)


def place_of_piece(course: Course, site: Value, what: Value) -> Value:
    """The first visit to the site at which there is such a piece, or `NOWHERE`."""
    code = course.code
    place = code.variable(course.place_of(site), low=NOWHERE)
    with code.when(what > len(code.setup.dice)):
        counts = _counts(code, course.tracks, what)
        with code.loop() as found:
            found.go_if(place < 0)
            found.go_if(counts[place] > 0)
            place.set(course.next_visit(place))
    return code.let(place)


@lru_cache(maxsize=64)
def _field(tracks: Tracks) -> Field:
    def shape(setup: Setup) -> FieldShape:
        return FieldShape(I16, [0] * tables_of(tracks).starts[-1] * (len(setup.pieces) - len(setup.dice) - 1))

    upkeep = {
        Event.PIECES_ADDED: partial(_added, tracks),
        Event.PIECES_REMOVED: partial(_removed, tracks),
        Event.PIECES_MOVED: partial(_moved, tracks),
    }
    return Field("pieces along the tracks", shape, upkeep)


def _counts(code: CodeGen, tracks: Tracks, what: Value) -> Array:
    """By place. Dice, which are numbered first, are not counted."""
    return code[_field(tracks)].shifted((what - len(code.setup.dice) - 1) * tables_of(tracks).starts[-1])


@contextmanager
def _each_course(code: CodeGen, tracks: Tracks, what: Value) -> Iterator[tuple[Course, Array]]:
    with code.when(what > len(code.setup.dice)):
        counts = _counts(code, tracks, what)
        with code.range(len(tracks)) as number:
            yield Course(code, tracks, number), counts


def _change(code: CodeGen, counts: Array, place: Value, amount: Int) -> None:
    with code.when(place >= 0):
        count = code.let(counts[place] + amount)
        code.fail_if(I16.overflows(count), f"the pieces at one place on a track went beyond {I16.high:,}")
        counts[place] = count


def _added(tracks: Tracks, code: CodeGen, slot: Value, what: Value, count: Value) -> None:
    """As in Ludii, a piece that is put on a stack counts twice."""
    with _each_course(code, tracks, what) as (course, counts):
        _change(code, counts, course.place_of(slot), count * (2 if code.setup.stacks else 1))


def _removed(tracks: Tracks, code: CodeGen, slot: Value, what: Value, _: Value) -> None:
    """As in Ludii, one comes off the count of every visit, even of one that had none."""
    with _each_course(code, tracks, what) as (course, counts):
        place = code.variable(course.place_of(slot))
        with code.loop() as done:
            done.go_if(place < 0)
            _change(code, counts, place, -1)
            place.set(course.next_visit(place))


def _moved(tracks: Tracks, code: CodeGen, source: Value, target: Value, what: Value, count: Value) -> None:
    with _each_course(code, tracks, what) as (course, counts):
        left, first = place_of_piece(course, source, what), course.place_of(target)
        with code.when(left >= 0):
            _change(code, counts, left, -count)
            ahead = code.variable(first)
            with code.loop() as done:
                done.go_if((ahead < 0) | (ahead > left))
                ahead.set(course.next_visit(ahead))
            _change(code, counts, code.let(choose(ahead < 0, first, ahead)), count)
        with code.when(course.place_of(source) < 0):
            _change(code, counts, first, 1)
