"""What every node of the IR has, and the builder that writes nodes as code."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from enum import Flag, auto
from functools import cached_property, reduce
from operator import or_
from typing import Any, Generic, ParamSpec, Protocol, TypeAlias, TypeVar, dataclass_transform

from engine.board import SiteKind
from engine.ir.trace import Trace
from engine.machine import CodeGen, Setup, Sites, SiteView
from engine.machine.play.rules import Rules
from engine.wasm import Function, Value
from engine.wasm.builder import Body

P = ParamSpec("P")
T = TypeVar("T", covariant=True)
R = TypeVar("R")
N = TypeVar("N", bound="Node[..., Any]")


class Effects(Flag):
    """What working a rule out involves, besides reading the position."""

    NONE = 0
    REGISTERS = auto()
    """It reads a register."""
    CHANCE = auto()
    """It draws on chance, so it may be neither repeated nor skipped."""
    FAULTS = auto()
    """It may stop the game, so it may not be worked out where the rules would not ask."""
    MARKS = auto()
    """It leaves a mark on the state."""
    FAKES_PIECE = auto()
    """It puts a piece down for a moment, and tells none of the fields that follow the pieces."""
    SETS_REGISTER = auto()
    """It changes a register of the rule around it."""
    TRAVEL = auto()
    """It moves pieces about the board."""


class Source(Hashable, Protocol):
    """The rule that a node was lowered from. Equal rules mean the same."""

    def declared_effects(self) -> Effects: ...

    def extent(self) -> int:
        """How many parts it has, at any depth."""


@dataclass_transform(eq_default=False)
@dataclass(eq=False, repr=False)
class Node(Generic[P, T]):
    """Calling a node writes its code. `write` is the one general way, and a pass may give a quicker node."""

    source: Source | None = field(default=None, kw_only=True)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        dataclass(eq=False, repr=False)(cls)

    def write(self, code: Compiler, /, *args: P.args, **kwargs: P.kwargs) -> T:
        raise NotImplementedError

    def __call__(self, code: Compiler, /, *args: P.args, **kwargs: P.kwargs) -> T:
        node = code.improved(self)
        if code.trace is None:
            return node.write(code, *args, **kwargs)
        with code.trace.entry(node.label):
            return node.write(code, *args, **kwargs)

    @property
    def label(self) -> str:
        return re.sub("(?<=.)(?=[A-Z])", " ", type(self).__name__).lower()

    def parts(self) -> Iterator[Node[..., Any]]:
        for value in vars(self).values():
            several = value.values() if isinstance(value, dict) else value
            for part in several if isinstance(value, dict | tuple) else (value,):
                if isinstance(part, Node):
                    yield part

    @cached_property
    def effects(self) -> Effects:
        if self.source is not None:
            return self.source.declared_effects()
        return reduce(or_, (part.effects for part in self.parts()), self.own_effects())

    def own_effects(self) -> Effects:
        return Effects.NONE

    @cached_property
    def extent(self) -> int:
        return 1 if self.source is None else self.source.extent()

    def recast(self, kind: type[N], **more: Any) -> N:
        """As a subclass that writes itself in another way."""
        return kind(**{each.name: getattr(self, each.name) for each in fields(self)} | more)


class Primitive(Node[P, T]):
    """Code that passes cannot look into. Unless it has a source, it may call no rule."""

    name: str
    emit: Callable[P, T]
    declared: Effects = Effects.FAULTS

    def write(self, code: Compiler, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self.emit(*args, **kwargs)

    @property
    def label(self) -> str:
        return self.name

    def own_effects(self) -> Effects:
        return self.declared


Expr: TypeAlias = Node[[], Value]
"""A number, or a condition."""
Region: TypeAlias = Node[[], Sites]
Bounds: TypeAlias = Node[[], tuple[Value, Value]]
"""A least and a greatest number."""
Pass: TypeAlias = Callable[["Compiler", Any], Any]
"""Gives a node that means the same and is quicker, or None. It writes no code itself."""
Passes: TypeAlias = Mapping[type, Sequence[Pass]]


class Compiler(CodeGen):
    rules: Rules
    """The whole game's rules, for nodes that ask what a player could do."""
    effects: Effects
    """Those of all the game's rules together."""
    extent: int
    """How many parts they have."""

    def __init__(self, setup: Setup, passes: Passes) -> None:
        super().__init__(setup, optimise=bool(passes))
        self._passes = passes
        self.trace: Trace | None = None
        self.notes: dict[Hashable, Any] = {}
        """What passes and analyses have found out about this game."""

    def improved(self, node: Node[P, R]) -> Node[P, R]:
        """After each pass for its class, in turn, and then those for any class that it becomes."""
        for rewrite in self._passes.get(type(node), ()):
            better: Node[P, R] | None = rewrite(self, node)
            if better is not None and type(better) is not type(node):
                return self.improved(better)
            node = better or node
        return node

    @contextmanager
    def rehearsal(self) -> Iterator[bytearray]:
        """Code to write and throw away, for what it shows."""
        trace, self.trace = self.trace, None
        try:
            with self.aside() as written:
                yield written
        finally:
            self.trace = trace

    def attempted(self, write: Callable[[], R | None]) -> R | None:
        """Keeps the code only if it gives something."""
        with self.aside() as written:
            result = write() if self.trace is None else self.trace.unless_none(write)
        if result is not None:
            self.emit(bytes(written))
        return result

    def on(self, kind: SiteKind | None = None) -> SiteView:
        """The sites of one kind, or of the board's default kind, with what stands on them."""
        return SiteView(self, kind)

    def constant_of(self, node: Expr) -> int | None:
        with self.rehearsal():
            return node(self).constant

    def write_body(self, function: Function, body: Body, parameters: list[Value]) -> None:
        if self.trace is None:
            super().write_body(function, body, parameters)
            return
        with self.trace.function(self.key_of(function)):
            super().write_body(function, body, parameters)
