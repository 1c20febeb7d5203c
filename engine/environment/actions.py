"""Numbers a game's moves. `stepping` does the same inside WebAssembly."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from engine.environment.survey import Ends, Survey
from engine.errors import PlayError
from engine.machine import Setup, record
from engine.machine.play.last_move import KIND_AT, KIND_MASK, KINDS
from engine.machine.program import Program
from engine.notation import slot_names
from engine.state import Move
from engine.wasm import VECTOR_BYTES, round_up

_LEAST_SPARE = 4
_LARGEST_BLOCK = 1 << 15
"""A block gets no further layer beyond this many actions."""


def first_slots(setup: Setup) -> list[int]:
    """For each value of a move's flags for the kind of a site."""
    return [setup.slots[kind].start if kind in setup.slots else 0 for kind in KINDS]


def ends_of(slots: int, firsts: Sequence[int], move: Move) -> Ends | None:
    """The slots that it starts from and ends on, each once. A pass or a swap has None."""
    if move.is_pass or move.is_swap:
        return None
    flags = record.FORMAT.unpack_from(move._record)[-1]
    source, target = (
        slots if site is None else site + firsts[flags >> shift & KIND_MASK]
        for site, shift in zip((move.source, move.target), KIND_AT, strict=True)
    )
    if source >= slots or source == target:
        return (target,) if target < slots else ()
    return (source, target) if target < slots else (source,)


@dataclass(frozen=True)
class ActionSpace:
    """Blocks for the moves with one site, two and none, then a pass, a swap, and the spare actions.

    Moves that have the same sites take successive layers of their block, and then spare actions.
    """

    setup: Setup
    layers: tuple[int, int, int]
    """By the number of sites."""
    least_spare: int

    @classmethod
    def of(cls, program: Program, survey: Survey, spare: int | None) -> ActionSpace:
        sites, seen = program.setup.nowhere, survey.namesakes
        least = (0, 1, int(program.moves_join_sites))
        none, one, two = (
            max(least[ends], min(seen[ends], _LARGEST_BLOCK // sites**ends)) for ends in range(3)
        )
        if spare is None:
            spare = survey.most_moves if max(seen.values(), default=0) > 1 else 0
        return cls(program.setup, (none, one, two), max(spare, _LEAST_SPARE))

    @cached_property
    def sites(self) -> int:
        return self.setup.nowhere

    @cached_property
    def starts(self) -> tuple[int, int, int]:
        """Where each block starts, by the number of sites."""
        pairs = self.layers[1] * self.sites
        return pairs + self.layers[2] * self.sites**2, 0, pairs

    @cached_property
    def passing(self) -> int:
        """The swap and the spare actions follow it."""
        return self.starts[0] + self.layers[0]

    @cached_property
    def size(self) -> int:
        """In whole vectors, so that a mask is quickly cleared."""
        return round_up(self.passing + 2 + self.least_spare, VECTOR_BYTES)

    def numbered(self, moves: Sequence[Move]) -> list[int]:
        """The action of each of a position's moves."""
        taken: dict[int, None] = {}
        spare, firsts = self.passing + 2, first_slots(self.setup)
        for move in moves:
            action = next((each for each in self._suited(move, firsts) if each not in taken), spare)
            spare += action == spare
            taken[action] = None
        if spare > self.size:
            raise self.overflow(len(moves))
        return list(taken)

    def overflow(self, moves: int) -> PlayError:
        return PlayError(
            f"a position of {self.setup.name} has more moves with the same sites than there are actions for: "
            f"make the encoding with game.encoding(spare={2 * moves})"
        )

    def name(self, action: int) -> str:
        if action >= self.passing:
            rest = action - self.passing
            return ("pass", "swap")[rest] if rest < 2 else f"spare/{rest - 1}"
        ends = 0 if action >= self.starts[0] else 2 if action >= self.starts[2] else 1
        layer, place = divmod(action - self.starts[ends], self.sites**ends)
        sites = [self._site_names.get(slot, str(slot)) for slot in divmod(place, self.sites)[2 - ends :]]
        return ("-".join(sites) or "go") + (f"/{layer + 1}" if layer else "")

    @cached_property
    def _site_names(self) -> dict[int, str]:
        return slot_names(self.setup)

    def _suited(self, move: Move, firsts: Sequence[int]) -> Sequence[int]:
        if (ends := ends_of(self.sites, firsts, move)) is None:
            return [self.passing + (not move.is_pass)]
        first = self.starts[len(ends)] + (ends[0] * self.sites + ends[1] if len(ends) == 2 else sum(ends))
        stride = self.sites ** len(ends)
        return range(first, first + self.layers[len(ends)] * stride, stride)
