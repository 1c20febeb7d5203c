"""Tracks in play: tables that lead from a site to its place on a track, and on from there.

The elements of all the board's tracks are numbered in one sequence, and such a number is a *place*.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate

from engine.board.tracks import END, LaidTrack
from engine.machine.core import CodeGen
from engine.machine.state import MAX_SITE, OFF
from engine.wasm import Int, Packed, Value, as_value, choose

NOWHERE = -1
"""No place, or no track."""


class TrackTables:
    def __init__(self, tracks: tuple[LaidTrack, ...]) -> None:
        self.starts = tuple(accumulate((len(track.elements) for track in tracks), initial=0))
        placed = [(self.starts[n], element) for n, track in enumerate(tracks) for element in track.elements]
        self.sites = Packed(element.site for _, element in placed)
        self.bumps = Packed(element.bump for _, element in placed)
        self.next = Packed(NOWHERE if e.next is None else start + e.next for start, e in placed)
        self.previous = Packed(NOWHERE if e.previous is None else start + e.previous for start, e in placed)
        self.width = min(max(self.sites.span[1], 0), MAX_SITE) - END + 1
        """How many site numbers, from `END` up, a row of `first_visit` covers. One more entry ends each row."""
        first = [NOWHERE] * (self.width + 1) * (len(tracks) + 1)
        later = [NOWHERE] * len(placed)
        for number, track in enumerate(tracks):
            for place, site in reversed(list(enumerate(track.sites, self.starts[number]))):
                if END <= site <= MAX_SITE:
                    entry = (number + 1) * (self.width + 1) + site - END
                    later[place], first[entry] = first[entry], place
        self.first_visit, self.next_visit = Packed(first), Packed(later)


tables_of = lru_cache(maxsize=64)(TrackTables)


class Course:
    """One of the board's tracks, which may be chosen as the game runs; or none, which has no places."""

    def __init__(self, code: CodeGen, tracks: tuple[LaidTrack, ...], number: Int) -> None:
        self.code, self.tracks, self.number = code, tracks, code.let(number)
        self.tables = tables_of(tracks)
        self.possible = tracks[max(self.number.low, 0) : self.number.high + 1]
        """The tracks that it might be."""
        self.exists = self.number >= 0

    def fact(self, of: Callable[[LaidTrack], int], missing: int = 0) -> Value:
        """Something about the track that is known when the game compiles."""
        facts = [missing] * (self.number.low < 0) + [int(of(track)) for track in self.possible]
        return self.code.table(facts)[self.number - self.number.low]

    @property
    def start(self) -> Value:
        return self.code.table((0, *self.tables.starts))[self.number + 1]

    @property
    def length(self) -> Value:
        return self.fact(lambda track: len(track.elements))

    @property
    def looped(self) -> Value:
        return self.fact(lambda track: track.looped)

    def place_of(self, site: Int) -> Value:
        """Where the track first visits a site, or `NOWHERE`."""
        width, column = self.tables.width, self.code.let(as_value(site) - END)
        entry = (self.number + 1) * (width + 1) + choose(column.indexes(width), column, width)
        return self.code.let(self.code.table(self.tables.first_visit)[entry])

    def site_at(self, place: Int) -> Value:
        return self.code.table(self.tables.sites)[place]

    def site_or_off(self, place: Value) -> Value:
        return choose(place < 0, OFF, self.site_at(place), lazily=True)

    def bumps_at(self, place: Int) -> Value:
        return self.code.table(self.tables.bumps)[place]

    def after(self, place: Int) -> Value:
        return self.code.table(self.tables.next)[place]

    def before(self, place: Int) -> Value:
        return self.code.table(self.tables.previous)[place]

    def next_visit(self, place: Int) -> Value:
        """Where the track next comes to the same site, or `NOWHERE`."""
        return self.code.table(self.tables.next_visit)[place]


Preference = Callable[[LaidTrack, int], bool]
"""Whether a track will do for the player with this number."""


def course_for(
    code: CodeGen, tracks: tuple[LaidTrack, ...], player: Int, preferences: Sequence[Preference]
) -> Course:
    """The first track that meets the first preference that any track meets."""

    def chosen(number: int) -> int:
        fitting = (at for fits in preferences for at, track in enumerate(tracks) if fits(track, number))
        return next(fitting, NOWHERE)

    player = code.let(player)
    if player.constant is not None:
        return Course(code, tracks, chosen(player.constant))
    stranger = max([code.setup.shared, *(track.owner for track in tracks)]) + 1
    if player.low >= OFF and player.high <= stranger:
        numbers, index = range(player.low, player.high + 1), player - player.low
    else:
        numbers = range(OFF, stranger + 1)
        index = choose((player - OFF).indexes(len(numbers)), player, stranger) - OFF
    return Course(code, tracks, code.table(map(chosen, numbers))[index])
