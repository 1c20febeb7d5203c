"""Moves as the rules generate them, and as records in memory.

A rule offers each move to a sink as a `MoveDraft`, whose callbacks write its steps. The sink decides what becomes
of it: a record in the list of legal moves, steps in a larger move, or just the knowledge that a move exists.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from engine.machine.core import CodeGen, SiteView
from engine.machine.core.chance import random_below
from engine.machine.core.reads import ANY_CONSEQUENCE
from engine.machine.play import record
from engine.machine.sites import SiteSet
from engine.machine.state import OFF, Trait, memory_map
from engine.wasm import I16, I32, Emit, Int, Value, Variable, as_value


@dataclass(frozen=True)
class MoveDraft:
    """Holds good only while the sink that it was offered to is running."""

    actions: Emit
    source: Int = OFF
    target: Int = OFF
    flags: Int = 0
    thens: tuple[Emit, ...] = ()
    levels: Int = 0
    """From `last_move.both_levels`."""
    is_relisted: bool = False
    """Whether it is read back from a record."""

    @property
    def may_join_sites(self) -> bool:
        """Whether its ends can be two different sites, as far as shows when it is compiled."""
        source, target = as_value(self.source), as_value(self.target)
        return source.code != target.code and min(source.high, target.high) >= 0

    @staticmethod
    def without_ends(actions: Emit) -> MoveDraft:
        """Ludii gives a sowing or a roll no ends. If one is played as a choice, rules read both as site 0."""
        return MoveDraft(actions, 0, 0, record.UNDECIDED)

    def preceded_by(self, before: Emit) -> MoveDraft:
        """With more actions ahead of its own."""
        return replace(self, actions=partial(_both, before, self.actions))

    def extended_by(self, after: Emit) -> MoveDraft:
        """With more actions after its own, and before its consequences."""
        return replace(self, actions=partial(_both, self.actions, after))

    def remade(self, actions: Emit) -> MoveDraft:
        """A new move with the same ends, which has only these actions."""
        return replace(self, actions=actions, flags=as_value(self.flags) & ~record.TWIN, thens=())

    def followed_by(self, then: Emit) -> MoveDraft:
        return replace(self, thens=(*self.thens, then))


def _both(first: Emit, second: Emit) -> None:
    first()
    second()


def for_each_twin(code: CodeGen, draft: MoveDraft, write: Emit) -> Emit:
    """Writes twice what a rule adds to a move that is a `record.TWIN`, and once what it adds to any other."""
    if Trait.TWINS not in code.setup.traits:
        return write

    def repeated() -> None:
        twice = code.let((as_value(draft.flags) & record.TWIN) != 0)
        code.quirk_if(twice, "Ludii lists a move twice, so it gets twice what the rules around it add")
        with code.range(1 + twice):
            write()

    return repeated


Sink = Callable[[MoveDraft], None]
Generator = Callable[[Sink], None]


@dataclass(frozen=True)
class Candidates:
    """Numbered ways to try for a move, each giving one or none, which give each legal move exactly once.

    Trying numbers at random until one works draws a move uniformly without listing them all.
    """

    count: Value
    offer: Callable[[Value, Sink], None]
    otherwise: Generator | None = None
    """The only move, if none of them gives one."""


def flagging(offered: Variable, sink: Sink) -> Sink:
    """Passes each move on, and sets the flag."""

    def flag(draft: MoveDraft) -> None:
        offered.set(1)
        sink(draft)

    return flag


def inline(draft: MoveDraft) -> None:
    """The sink that makes a move part of whatever is being written, with its consequences straight after it."""
    draft.actions()
    for then in draft.thens:
        then()


def storable(code: CodeGen, site: Int) -> Value:
    """An end of a move, which may be a number that is no site."""
    site = as_value(site)
    if I16.low <= site.low and site.high <= I16.high:
        return site
    site = code.let(site)
    code.fail_if(I16.overflows(site), f"a move names a site beyond the limit of {I16.high:,}")
    return site


def keeps_levels(code: CodeGen) -> bool:
    return code.setup.stacks and Trait.LAST_LEVELS in code.setup.traits


def _header_size(code: CodeGen) -> int:
    return record.HEADER + I32.size * keeps_levels(code)


def write_record(code: CodeGen, draft: MoveDraft) -> None:
    steps = code.steps
    code.moves_join_sites |= draft.may_join_sites and not draft.is_relisted
    move = code.let(steps.top)
    steps.allocate(_header_size(code))
    code.at(move, record.SOURCE, I16).set(storable(code, draft.source))
    code.at(move, record.TARGET, I16).set(storable(code, draft.target))
    code.at(move, record.FLAGS).set(draft.flags)
    if keeps_levels(code):
        code.at(move, record.LEVELS).set(draft.levels)
    draft.actions()
    code.at(move, record.THENS).set(steps.top - move)
    with code.reads.after_the_move():
        for then in draft.thens:
            then()
    code.at(move, record.SIZE).set(steps.top - move)


def listing(code: CodeGen, count: Variable) -> Sink:
    def sink(draft: MoveDraft) -> None:
        write_record(code, draft)
        count.add()

    return sink


def exists(code: CodeGen, generate: Generator) -> Value:
    found = code.flag(1)
    with code.block() as done:
        generate(lambda _: done.go())
        found.set(0)
    return code.let(found)


def perform(code: CodeGen, generate: Generator) -> None:
    """Generates all the moves on the position as it is, and then makes them one after another."""
    start = code.let(code.steps.top)
    generate(inline)
    code.steps.run(start, code.let(code.steps.top))
    code.steps.top.set(start)


class ChosenMove(ABC):
    """A move that can be played."""

    source: Value
    target: Value
    flags: Value
    levels: Value

    @property
    def is_pass(self) -> Value:
        return (self.flags & record.PASS) != 0

    @property
    def is_swap(self) -> Value:
        return (self.flags & record.SWAP) != 0

    @abstractmethod
    def run_actions(self) -> None: ...

    @abstractmethod
    def run_thens(self) -> None: ...


class StoredMove(ChosenMove):
    """A record in memory."""

    def __init__(self, code: CodeGen, address: Value) -> None:
        self._code, self.address = code, address
        self.size = code.at(address, record.SIZE).value
        self.source = code.at(address, record.SOURCE, I16).value
        self.target = code.at(address, record.TARGET, I16).value
        self.flags = code.at(address, record.FLAGS).value
        self.levels = code.at(address, record.LEVELS).value if keeps_levels(code) else as_value(0)
        split = address + code.at(address, record.THENS).value
        self.actions, self.thens = (address + _header_size(code), split), (split, address + self.size)

    def run_actions(self) -> None:
        self._code.steps.run(*self.actions)

    def run_thens(self) -> None:
        self._note_consequences()
        self._code.steps.run(*self.thens)

    def run(self) -> None:
        """Carries out its actions and consequences, without its becoming the last move."""
        self._note_consequences()
        self._code.steps.run(self.actions[0], self.thens[1])

    @property
    def draft(self) -> MoveDraft:
        actions = partial(self._code.steps.rewrite, *self.actions)
        thens = (self._rewrite_thens,)
        return MoveDraft(actions, self.source, self.target, self.flags, thens, self.levels, is_relisted=True)

    def _rewrite_thens(self) -> None:
        self._note_consequences()
        self._code.steps.rewrite(*self.thens)

    def _note_consequences(self) -> None:
        self._code.reads.noted.add(ANY_CONSEQUENCE)


@dataclass(frozen=True)
class StoredMoves:
    """Records that follow one another in memory."""

    code: CodeGen
    address: Value
    count: Value

    @contextmanager
    def each(self) -> Iterator[StoredMove]:
        code = self.code
        cursor = code.variable(self.address)
        with code.range(self.count):
            move = StoredMove(code, code.let(cursor))
            cursor.add(move.size)
            yield move

    def drawn(self) -> StoredMove:
        """One at random."""
        return self[random_below(self.code, memory_map.RANDOM, self.count)]

    def __getitem__(self, index: Value) -> StoredMove:
        cursor = self.code.variable(self.address)
        with self.code.range(index):
            cursor.add(StoredMove(self.code, cursor).size)
        return StoredMove(self.code, self.code.let(cursor))


def list_in_arena(code: CodeGen, generate: Generator) -> StoredMoves:
    start, count = code.let(code.steps.top), code.variable(0, low=0)
    generate(listing(code, count))
    return StoredMoves(code, start, code.let(count))


@contextmanager
def set_aside(code: CodeGen, generate: Generator) -> Iterator[StoredMoves]:
    """Lists moves out of the arena's way, so that the body can try them, and offer some of them on."""
    listed = list_in_arena(code, generate)
    size = code.let(code.steps.top - listed.address)
    with code.reserved(size) as address:
        with code.when(size != 0):
            code.copy(address, listed.address, size)
        code.steps.top.set(listed.address)
        yield replace(listed, address=address)


def once_a_target(view: SiteView, sink: Sink) -> Sink:
    """On a wrapped board, two straight routes can lead to one site. This passes on only the first such move."""
    if not view.board.wrap:
        return sink
    code, reached = view.code, SiteSet(view.code)

    def unless_reached(draft: MoveDraft) -> None:
        with code.when(~reached.contains(draft.target)):
            reached.add(draft.target)
            sink(draft)

    return unless_reached
