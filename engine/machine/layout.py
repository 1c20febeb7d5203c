"""The state of a game is one flat block, holding only the fields that its rules use."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from engine.errors import TooLarge
from engine.machine.events import Event
from engine.machine.memory_map import STATE, STATE_END
from engine.machine.setup import Setup
from engine.wasm import I32, Element
from engine.wasm.encoding import VECTOR_BYTES, round_up


@dataclass(frozen=True)
class Shape:
    element: Element
    initial: Sequence[int]
    span: tuple[int, int] | None = None
    """The least and greatest value, where that is narrower than the element's."""


@dataclass(frozen=True, eq=False)
class Field:
    """A part of the state. It takes up room from the first time that code asks for it."""

    name: str
    shape: Callable[[Setup], Shape]
    upkeep: Mapping[Event, Callable[..., None]] = dataclasses.field(default_factory=dict)
    undone: bool = True
    """Whether a trial saves and restores it. A long list that only grows needs just its length restored."""


def single(name: str, initial: int = 0, element: Element = I32, span: tuple[int, int] | None = None) -> Field:
    return Field(name, lambda _: Shape(element, [initial], span))


def per_owner(
    name: str, initial: int = 0, element: Element = I32, span: tuple[int, int] | None = None
) -> Field:
    """Indexed from Neutral to Shared."""
    return Field(name, lambda setup: Shape(element, [initial] * (setup.shared + 1), span))


def per_slot(name: str, element: Element) -> Field:
    return Field(name, lambda setup: Shape(element, [0] * (setup.wall + 1)))


class Layout:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._placed: dict[Field, tuple[int, Shape]] = {}
        self._counted_out: set[Field] = set()
        self._image = bytearray()
        self._final = False

    def place(self, field: Field) -> tuple[int, Shape]:
        """The field's offset in the state."""
        if field not in self._placed:
            assert not self._final and field not in self._counted_out, f"{field.name} is asked for too late"
            shape = field.shape(self._setup)
            offset = round_up(len(self._image), shape.element.size)
            self._image += bytes(offset - len(self._image)) + shape.element.pack(shape.initial)
            if len(self._image) > STATE_END - STATE:
                raise TooLarge(f"a position would take more than {STATE_END - STATE:,} bytes")
            self._placed[field] = offset, shape
        return self._placed[field]

    def uses(self, field: Field) -> bool:
        """Only code that is written after all the rules may ask."""
        if field not in self._placed:
            self._counted_out.add(field)
        return field in self._placed

    def offset(self, field: Field) -> int | None:
        """Where a field lies in the finished state, if the game uses it."""
        return self._placed[field][0] if field in self._placed else None

    def address(self, field: Field) -> int:
        """Where a field of the present position lies in memory, or 0 if the game does not use it."""
        offset = self.offset(field)
        return 0 if offset is None else STATE + offset

    def handlers(self, event: Event) -> list[Callable[..., None]]:
        return [used.upkeep[event] for used in self._placed if event in used.upkeep]

    @property
    def size(self) -> int:
        self._final = True
        return round_up(len(self._image), VECTOR_BYTES)

    @property
    def undone_spans(self) -> list[range]:
        """The stretches of the state that a trial must save, in whole vectors."""
        ends = [0]
        for field, (offset, shape) in self._placed.items():
            end = (offset + shape.element.size * len(shape.initial)) // VECTOR_BYTES * VECTOR_BYTES
            if not field.undone and round_up(offset, VECTOR_BYTES) < end:
                ends += [round_up(offset, VECTOR_BYTES), end]
        ends.append(self.size)
        return [range(start, stop) for start, stop in zip(ends[::2], ends[1::2], strict=True)]

    @property
    def image(self) -> bytes:
        """The state before any start rule."""
        return bytes(self._image).ljust(self.size, b"\0")

    def written(self, state: bytes, field: Field, values: Sequence[int]) -> bytes:
        offset, shape = self._placed[field]
        data = shape.element.pack(values)
        return state[:offset] + data + state[offset + len(data) :]

    def read(self, state: bytes, field: Field) -> Sequence[int]:
        """A field that the game never uses keeps its initial value."""
        if field not in self._placed:
            return field.shape(self._setup).initial
        offset, shape = self._placed[field]
        return shape.element.unpack(state, offset, len(shape.initial))
