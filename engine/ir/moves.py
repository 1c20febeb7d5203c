"""Moves made of other moves: lists, branches, scopes and loops."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Self, TypeAlias, cast

from engine.ir.node import Compiler, Expr, Node, Region
from engine.machine import MoveDraft, Sink, Sites, set_aside
from engine.machine.pieces import dice
from engine.machine.play.moves import StoredMoves, flagging
from engine.wasm import Int, Row, Value

Wrap: TypeAlias = Callable[[Sink], Sink]


class Moves(Node[[Sink], None]):
    """Offers moves to a sink."""

    def inner(self) -> list[Moves]:
        return [part for part in self.parts() if isinstance(part, Moves)]

    def mapped(self, change: Callable[[Moves], Moves]) -> Self:
        """With a change made to the moves that stand directly inside it."""
        once = cache(change)

        def changed(value: object) -> object:
            if isinstance(value, tuple):
                return tuple(map(changed, value))
            return once(value) if isinstance(value, Moves) else value

        holders = {name: value for name, value in vars(self).items() if isinstance(value, Moves | tuple)}
        return replace(self, **{name: changed(value) for name, value in holders.items()})  # type: ignore[arg-type]

    def improved(self, code: Compiler) -> Moves:
        return cast(Moves, code.improved(self))

    def listed(self, code: Compiler) -> AbstractContextManager[StoredMoves]:
        """Set aside, so that they can be tried, and some of them offered on."""
        return set_aside(code, partial(self, code))


class Generate(Moves):
    """Moves that passes cannot look into."""

    name: str
    emit: Callable[[Sink], None]
    most: int | None = None
    """How many it can offer."""
    is_direct: bool = True
    """Whether it offers them on the position as it stands, and never inside a trial or for another mover."""

    def write(self, code: Compiler, sink: Sink, /) -> None:
        self.emit(sink)

    @property
    def label(self) -> str:
        return self.name


def offer(name: str, draft: Callable[[], MoveDraft]) -> Moves:
    return Generate(name, lambda sink: sink(draft()), most=1)


class Roll(Moves):
    """One move, which rolls all the dice."""

    def write(self, code: Compiler, sink: Sink, /) -> None:
        sink(MoveDraft.without_ends(partial(dice.write_roll, code)))


class Concat(Moves):
    moves: tuple[Moves, ...] = ()

    def write(self, code: Compiler, sink: Sink, /) -> None:
        for part in self.moves:
            part(code, sink)


class First(Moves):
    """The moves of the first part that has any."""

    moves: tuple[Moves, ...]

    def write(self, code: Compiler, sink: Sink, /) -> None:
        offered = code.flag(0)
        with code.block() as done:
            for part in self.moves:
                part(code, flagging(offered, sink))
                done.go_if(offered)


class Branch(Moves):
    test: Expr
    then: Moves
    otherwise: Moves

    def write(self, code: Compiler, sink: Sink, /) -> None:
        self.fork(code, self.test(code), lambda moves: moves(code, sink))

    def fork(self, code: Compiler, holds: Value, emit: Callable[[Moves], None]) -> None:
        with code.when(holds):
            emit(self.then)
        with code.otherwise():
            emit(self.otherwise)


class Amend(Moves):
    """Changes each move, but not its ends."""

    name: str
    wrap: Wrap
    body: Moves

    def write(self, code: Compiler, sink: Sink, /) -> None:
        self.body(code, self.wrap(sink))

    @property
    def label(self) -> str:
        return self.name


def amend(name: str, change: Callable[[MoveDraft], MoveDraft], body: Moves) -> Moves:
    return Amend(name, lambda sink: lambda draft: sink(change(draft)), body)


class Scope(Moves):
    """Runs its body once or not at all, perhaps with registers set."""

    body: Moves

    def enter(self, code: Compiler) -> AbstractContextManager[None]:
        raise NotImplementedError

    def write(self, code: Compiler, sink: Sink, /) -> None:
        with self.enter(code):
            self.body(code, sink)


class When(Scope):
    test: Expr

    def enter(self, code: Compiler) -> AbstractContextManager[None]:
        return code.when(self.test(code))


def when(test: Expr | None, then: Moves, otherwise: Moves | None = None) -> Moves:
    if test is None:
        return then
    return When(then, test) if otherwise is None else Branch(test, then, otherwise)


class Let(Scope):
    """The values do not see one another. A register that no rule can name serves a lowering as a variable."""

    values: dict[str, Expr]

    def enter(self, code: Compiler) -> AbstractContextManager[None]:
        return code.bind(**{name: code.let(value(code)) for name, value in self.values.items()})

    @property
    def label(self) -> str:
        return f"let {', '.join(self.values)}"


class AtSite(Scope):
    """A negative number is no site."""

    site: Expr
    names: tuple[str, ...]

    @contextmanager
    def enter(self, code: Compiler) -> Iterator[None]:
        site = code.let(self.site(code))
        with code.when(site >= 0), code.bind(**dict.fromkeys(self.names, site.assume(0, site.high))):
            yield


@dataclass(frozen=True, eq=False)
class Span:
    """Reads like a `Row` of the numbers from `start` up to just before `stop`."""

    code: Compiler
    start: Value
    stop: Value

    @property
    def length(self) -> Value:
        return (self.stop - self.start) * (self.stop > self.start)

    def __getitem__(self, index: Int) -> Value:
        return (self.start + index).assume(self.start.low, self.stop.high - 1)

    def each(self) -> AbstractContextManager[Value]:
        return self.code.range(self.stop, self.start)


class Loop(Moves):
    """Its body, with these registers set to each item in turn."""

    body: Moves
    names: tuple[str, ...]
    items: Node[[], Sites] | Node[[], Row | Span]

    def write(self, code: Compiler, sink: Sink, /) -> None:
        with self.items(code).each() as item, self.at(code, item):
            self.body(code, sink)

    def at(self, code: Compiler, item: Int) -> AbstractContextManager[None]:
        return code.bind(**dict.fromkeys(self.names, item))


class ForNumbers(Loop):
    items: Node[[], Row | Span]


class ForSites(Loop):
    items: Region


class ForTargets(ForSites):
    """Each of its moves ends on the site that it has reached."""

    among: Region | None = None
    """A region that holds all its sites, and is quick to test."""
