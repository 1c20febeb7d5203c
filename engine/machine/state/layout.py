"""The state of a game: one flat block, and the fields that grow. It holds only those that the rules use.

Each growing field has an area of its own in memory, large enough for its limit, and a length in the block. Only the
entries in use are ever copied. A position that is taken out of the machine is the block, and then those of each.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from engine.errors import TooLarge
from engine.machine.state.events import Event
from engine.machine.state.memory_map import STATE, STATE_END
from engine.machine.state.setup import Setup
from engine.wasm import I32, VECTOR_BYTES, Element, round_up


@dataclass(frozen=True)
class FieldShape:
    element: Element
    initial: Sequence[int]
    span: tuple[int, int] | None = None
    """The least and greatest value, where that is narrower than the element's."""


@dataclass(frozen=True)
class Growth:
    length: Field
    """It is an `I32`, and starts at the number of entries in the growing field's shape."""
    most: int
    """Far more entries than a real game has. It is there to stop a rule that runs wild."""
    width: int = 1
    """Elements in an entry."""


class Liveness(Enum):
    """Whether a field can affect the rest of the game, and so belongs in a position's key."""

    ALWAYS = auto()
    LAST_MOVE = auto()
    """Every move overwrites it, so only if a rule reads it before that."""
    COUNTER = auto()
    """Only if a rule reads it. The machine itself needs it just for the limits on a game's length."""
    NEVER = auto()
    """It only saves work, or means nothing between moves."""


@dataclass(frozen=True, eq=False)
class Field:
    """A part of the state. It takes up room from the first time that code asks for it."""

    name: str
    shape: Callable[[Setup], FieldShape]
    upkeep: Mapping[Event, Callable[..., None]] = dataclasses.field(default_factory=dict)
    undone: bool = True
    """Whether a trial saves and restores it. A long list that only grows needs just its length restored."""
    growth: Growth | None = None
    liveness: Liveness = Liveness.ALWAYS
    observed: bool = False
    """Whether a learner's observation has it while it is live. It must be one number, or one for each player."""


@dataclass(frozen=True)
class Area:
    """Where a growing field lies."""

    field: Field
    address: int
    entry_size: int
    length_offset: int
    most_size: int

    def size_in(self, state: bytes) -> int:
        return I32.unpack(state, self.length_offset, 1)[0] * self.entry_size


def growing(name: str, most: int, width: int = 1, undone: bool = True) -> Field:
    """A list that starts empty."""
    length = single(f"length of the {name}", span=(0, most))
    return Field(name, lambda _: FieldShape(I32, ()), undone=undone, growth=Growth(length, most, width))


def single(
    name: str,
    initial: int = 0,
    element: Element = I32,
    span: tuple[int, int] | None = None,
    liveness: Liveness = Liveness.ALWAYS,
    observed: bool = False,
) -> Field:
    return Field(name, lambda _: FieldShape(element, [initial], span), liveness=liveness, observed=observed)


def per_owner(
    name: str,
    initial: int = 0,
    element: Element = I32,
    span: tuple[int, int] | None = None,
    observed: bool = False,
) -> Field:
    """Indexed from Neutral to Shared."""
    return Field(
        name, lambda setup: FieldShape(element, [initial] * (setup.shared + 1), span), observed=observed
    )


def per_slot(name: str, element: Element) -> Field:
    return Field(name, lambda setup: FieldShape(element, [0] * (setup.wall + 1)))


class Layout:
    def __init__(self, setup: Setup, reserve: Callable[[Hashable, int], int]) -> None:
        self._setup, self._reserve = setup, reserve
        self.areas: list[Area] = []
        self._placed: dict[Field, tuple[int, FieldShape]] = {}
        self._counted_out: set[Field] = set()
        self._image = bytearray()
        self._final = False

    def place(self, field: Field) -> tuple[int, FieldShape]:
        """How far from `STATE` the field lies in memory."""
        if field not in self._placed:
            assert not self._final and field not in self._counted_out, f"{field.name} is asked for too late"
            shape = field.shape(self._setup)
            offset = self._add_area(field, field.growth, shape) if field.growth else self._add_to_block(shape)
            self._placed[field] = offset, shape
        return self._placed[field]

    def _add_to_block(self, shape: FieldShape) -> int:
        offset = round_up(len(self._image), shape.element.size)
        self._image += bytes(offset - len(self._image)) + shape.element.pack(shape.initial)
        if len(self._image) > STATE_END - STATE:
            raise TooLarge(f"a position would take more than {STATE_END - STATE:,} bytes")
        return offset

    def _add_area(self, field: Field, growth: Growth, shape: FieldShape) -> int:
        entry_size, (length_offset, _) = shape.element.size * growth.width, self.place(growth.length)
        address = self._reserve(field, entry_size * growth.most)
        self.areas.append(Area(field, address, entry_size, length_offset, entry_size * growth.most))
        return address - STATE

    def uses(self, field: Field) -> bool:
        """Only code that is written after all the rules may ask."""
        if field not in self._placed:
            self._counted_out.add(field)
        return field in self._placed

    def offset(self, field: Field) -> int | None:
        """As from `place`, if the game uses the field."""
        return self._placed[field][0] if field in self._placed else None

    def shape(self, field: Field) -> FieldShape:
        return self._placed[field][1] if field in self._placed else field.shape(self._setup)

    def address(self, field: Field) -> int:
        """Where a field of the present position lies in memory, or 0 if the game does not use it."""
        offset = self.offset(field)
        return 0 if offset is None else STATE + offset

    @property
    def fields(self) -> list[Field]:
        return list(self._placed)

    def handlers(self, event: Event) -> list[Callable[..., None]]:
        return [used.upkeep[event] for used in self._placed if event in used.upkeep]

    @property
    def block_size(self) -> int:
        self._final = True
        return round_up(len(self._image), VECTOR_BYTES)

    @property
    def most_size(self) -> int:
        """Room for any position, in whole vectors."""
        return round_up(self.block_size + sum(area.most_size for area in self.areas), VECTOR_BYTES)

    @property
    def undone_areas(self) -> list[Area]:
        return [area for area in self.areas if area.field.undone]

    @property
    def undone_spans(self) -> list[range]:
        """The stretches of the block that a trial must save, in whole vectors."""
        ends = [0]
        for field, (offset, shape) in self._placed.items():
            end = (offset + shape.element.size * len(shape.initial)) // VECTOR_BYTES * VECTOR_BYTES
            if not field.undone and not field.growth and round_up(offset, VECTOR_BYTES) < end:
                ends += [round_up(offset, VECTOR_BYTES), end]
        ends.append(self.block_size)
        return [range(start, stop) for start, stop in zip(ends[::2], ends[1::2], strict=True)]

    @property
    def image(self) -> bytes:
        """The position before any start rule."""
        shapes = (self._placed[area.field][1] for area in self.areas)
        block = bytes(self._image).ljust(self.block_size, b"\0")
        return block + b"".join(shape.element.pack(shape.initial) for shape in shapes)

    def gather(self, read: Callable[[int, int], bytes]) -> bytes:
        """The position in a machine, whose memory `read` gives by address and size."""
        block = read(STATE, self.block_size)
        return block + b"".join(read(area.address, area.size_in(block)) for area in self.areas)

    def scatter(self, state: bytes, write: Callable[[int, bytes], None]) -> None:
        """Puts a position in a machine."""
        write(STATE, state[: self.block_size])
        for area, part in self._parts(state):
            write(area.address, state[part])

    def written(self, state: bytes, field: Field, values: Sequence[int]) -> bytes:
        """For a field of the block."""
        offset, shape = self._placed[field]
        data = shape.element.pack(values)
        return state[:offset] + data + state[offset + len(data) :]

    def read(self, state: bytes, field: Field) -> Sequence[int]:
        """A field that the game never uses keeps its initial value, and is 0 as far as it would have grown."""
        if field not in self._placed:
            growth = field.growth
            return [0] * self.read(state, growth.length)[0] if growth else field.shape(self._setup).initial
        offset, shape = self._placed[field]
        if not field.growth:
            return shape.element.unpack(state, offset, len(shape.initial))
        part = next(part for area, part in self._parts(state) if area.field is field)
        return shape.element.unpack(state, part.start, (part.stop - part.start) // shape.element.size)

    def _parts(self, state: bytes) -> Iterator[tuple[Area, slice]]:
        end = self.block_size
        for area in self.areas:
            start, end = end, end + area.size_in(state)
            yield area, slice(start, end)
