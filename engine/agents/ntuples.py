"""N-tuple networks: sums of table entries, each chosen by what stands on a few sites, kept up as the board changes.

Lines and patterns are such tuples. Only those over a changed site are looked at again.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.agents.agent_code import AgentCode, HeapImage
from engine.agents.piece_square import changed_slots, piece_on
from engine.machine import WORD, Setup
from engine.machine.state.fields import WHAT
from engine.wasm import U8, Array, Long, Value

EMPTY, FIRST, SECOND, OTHER = range(4)
"""What a site holds: nothing, a piece of either colour, or any other. A site that does not exist is `OTHER`."""
KINDS = 4
NO_SITE = -1
SUM = 8
"""The bytes of a sum, and of a table's entry."""
_WHAT, _SHIFT, _SITES, _KINDS, _STARTS, _SEEN, _CONTENTS, _TOTALS, _BACKUP = range(9)
Integers = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class NTuples:
    """A row of `sites` for each. Its entry is `tables[table, code]`, where `code` has a digit for each site."""

    sites: Integers
    tables: Integers
    table: Integers | int = 0
    adds_to: Integers | int = 0


def kinds_of_pieces(setup: Setup) -> Integers:
    """By piece number."""
    owners = [piece.owner for piece in setup.pieces[1:]]
    return np.array([EMPTY, *(owner if owner in (FIRST, SECOND) else OTHER for owner in owners)])


def digits(length: int) -> Integers:
    """For each code of a tuple of this length, what each of its sites holds."""
    return np.arange(KINDS**length)[:, None] // KINDS ** np.arange(length) % KINDS


def lay_out(image: HeapImage, groups: Sequence[NTuples], sums: Integers) -> int:
    """The address to give an `NTupleSums`. Each sum starts from its number in `sums`."""
    setup, sums = image.program.setup, sums.copy()
    count, size = len(setup.board), WHAT.shape(setup).element.size
    tuples, uses = [np.zeros((0, 2), int)], [np.zeros((0, 3), int)]
    for group in groups:
        places = KINDS ** np.arange(group.sites.shape[1])
        entries = group.table * group.tables.shape[1] + (group.sites == NO_SITE) @ places * OTHER
        adds_to = np.broadcast_to(group.adds_to, entries.shape)
        np.add.at(sums, adds_to, group.tables.ravel()[entries])
        row, place = np.nonzero(group.sites != NO_SITE)
        uses.append(np.stack([group.sites[row, place], row + sum(map(len, tuples)), places[place] * SUM], 1))
        tuples.append(np.stack([image.add(group.tables, "<i8") + entries * SUM, adds_to * SUM], 1))
    # From here to the backup is all that changes.
    seen, contents = image.add(np.zeros(count * size + SUM), "u1"), image.add(np.zeros(count), "u1")
    sums_at = image.add(sums, "<i8")
    tuples_at = image.add(np.concatenate(tuples) + np.array([0, sums_at]))
    backup = image.add(np.zeros(image.end - seen), "u1")
    used = np.concatenate(uses)
    used = used[used[:, 0].argsort(kind="stable")]
    uses_at = image.add(np.stack([tuples_at + used[:, 1] * 2 * WORD, used[:, 2]], 1))
    starts = image.add(uses_at + used[:, 0].searchsorted(np.arange(count + 1)) * 2 * WORD)
    kinds = image.add(kinds_of_pieces(setup), "u1")
    what = image.program.layout.address(WHAT)
    return image.add([what, size - 1, count, kinds, starts, seen, contents, sums_at, backup])


class NTupleSums:
    """Writes the code that reads what `lay_out` made."""

    def __init__(self, code: AgentCode, address: Value) -> None:
        self._code, self._address = code, code.let(address)
        self._words = code.at(self._address)
        self.sites, self.totals = self._words[_SITES], self._words[_TOTALS]

    @property
    def contents(self) -> Array:
        return self._code.at(self._code.let(self._words[_CONTENTS]), 0, U8)

    def update(self) -> None:
        """Brings the contents and the sums up to the present position."""
        code = self._code
        code.call(code.function_of(_update), self._address)

    def remember(self) -> None:
        words = self._words
        self._code.copy(words[_BACKUP], words[_SEEN], words[_BACKUP] - words[_SEEN])

    def recall(self) -> None:
        """Goes back to what was remembered, which costs less than seeing many moves undone."""
        words = self._words
        self._code.copy(words[_SEEN], words[_BACKUP], words[_BACKUP] - words[_SEEN])


def _update(code: AgentCode, address: Value) -> None:
    words = code.at(address)
    what, shift = code.let(words[_WHAT]), code.let(words[_SHIFT])
    with changed_slots(code, what, words[_SEEN], words[_SITES], shift) as site:
        _change(code, words, site, code.let(code.at(words[_KINDS], 0, U8)[piece_on(code, what, shift, site)]))


def _change(code: AgentCode, words: Array, site: Value, kind: Value) -> None:
    held, starts = code.at(code.let(words[_CONTENTS] + site), 0, U8), code.at(words[_STARTS]).shifted(site)
    step, use, end = code.let(kind - held.value), code.variable(starts[0]), code.let(starts[1])
    held.set(kind)
    with code.when((step != 0) & (use != end)), code.loop() as done:
        entry = code.at(code.let(code.at(use)[0]))
        old, total = code.let(entry[0]), code.let(entry[1])
        new = code.let(old + step * code.at(use)[1])
        entry[0] = new
        code.store_wide(total, 0, Long.load(total) + Long.load(new) - Long.load(old))
        use.add(2 * WORD)
        done.go_if(use == end)
