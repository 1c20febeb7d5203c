"""What the moves that take a piece across the board have in common."""

from __future__ import annotations

from contextlib import AbstractContextManager

from engine.machine.last_move import describe, note_passed
from engine.machine.moves import Candidates, Draft, Sink
from engine.machine.pieces import move_piece, move_stack
from engine.machine.setup import OFF, Trait
from engine.machine.surface import Surface
from engine.machine.ways import Ways
from engine.wasm import Emit, Row, Value, as_value
from ludemes.catalogue.declaration import Feature
from ludemes.library.code import Code
from ludemes.library.directions import Heading, ways_from
from ludemes.library.kinds import Effect, Moves, holds, number_or
from ludemes.library.moves.clauses import From, To
from ludemes.library.regions.of_moves import LastBetween, SitesPassed


class Travel(Moves):
    """A move of the piece on one site, which is `(from)` unless a `from` clause says otherwise."""

    from_: From | None

    binds = {"to": ("from",)}
    offers = (Feature.MOVEMENT,)

    def needs(self) -> tuple[str, ...]:
        return ("from",) if self.from_ is None or self.from_.where is None else ()

    def start(self, code: Code) -> From:
        return self.from_ or From()

    def check_origin(self, code: Code, surface: Surface, origin: Value) -> None:
        """Sees the origin before it is known to be on the board."""

    def offer_from(self, code: Code, surface: Surface, origin: Value, sink: Sink) -> None:
        raise NotImplementedError

    def propose_from(self, code: Code, surface: Surface, origin: Value) -> Candidates | None:
        return None

    def offer(self, code: Code, sink: Sink) -> None:
        start = self.start(code)
        surface, origin = code.on(start.kind), start.site(code)
        self.check_origin(code, surface, origin)
        with code.when(surface.on_board(origin)), _leaving(code, surface.narrow(origin)):
            with code.when(holds(code, start.if_)):
                self.offer_from(code, surface, surface.narrow(origin), sink)

    def propose(self, code: Code) -> Candidates | None:
        start = self.start(code)
        surface, given = code.on(start.kind), start.site(code)
        self.check_origin(code, surface, given)
        on_board = code.let(surface.on_board(given))
        origin = code.let(surface.narrow(given * on_board))
        with _leaving(code, origin):
            found = self.propose_from(code, surface, origin)
        if found is None:
            return None

        def offer(index: Value, sink: Sink) -> None:
            with _leaving(code, origin), code.when(holds(code, start.if_)):
                found.offer(index, sink)

        return Candidates(found.count * on_board, offer)

    def journey(
        self, code: Code, surface: Surface, ends: tuple[Value, Value], before: Emit, passed: Row | None = None
    ) -> Draft:
        """The piece moves, after some other actions."""
        slots, level = [surface.slot(site) for site in ends], self.level(code, surface, ends[0])

        def actions() -> None:
            before()
            if passed is not None:
                write_passage(code, self, passed)
            if self.whole_stack:
                move_stack(code, *slots)
            else:
                move_piece(code, *slots, level)

        return Draft(actions, *ends, describe(surface, surface, level))

    @property
    def whole_stack(self) -> bool:
        return bool(getattr(self, "stack", None))

    def traits(self) -> Trait:
        return Trait.STACKS if self.whole_stack else Trait.NONE

    def level(self, code: Code, surface: Surface, origin: Value) -> Value:
        """The level that the piece leaves. With `OFF` it is the top, and in a stack it loses its attributes."""
        return as_value(OFF)

    def given_level(self, code: Code) -> Value:
        if self.from_ is None or self.whole_stack or not code.setup.stacks:
            return as_value(OFF)
        return number_or(code, self.from_.level, OFF)


def write_passage(code: Code, move: Moves, passed: Row) -> None:
    """Notes the sites that a move passes over, if any rule asks."""
    askers = (SitesPassed,) if isinstance(move, Effect) else (SitesPassed, LastBetween)
    if any(isinstance(node, askers) for node in code.kit.ludemes):
        with passed.each() as site:
            note_passed(code, site)


def _leaving(code: Code, origin: Value) -> AbstractContextManager[None]:
    return code.bind(from_=origin, outer_from=code.register("from"))


def early_ways(code: Code, heading: Heading | None, surface: Surface, origin: Value) -> Ways:
    """For a step or a hop, whose directions Ludii works out before it sets `(from)`."""
    with code.bind(from_=code.registers.get("outer_from", origin)):
        return ways_from(code, heading, surface, origin)


class ShortTravel(Travel):
    """A move straight to one of a few sites that depend on the origin."""

    to: To

    def targets(self, code: Code, surface: Surface, origin: Value) -> Row:
        raise NotImplementedError

    def offer_from(self, code: Code, surface: Surface, origin: Value, sink: Sink) -> None:
        with self.targets(code, surface, origin).each() as target:
            self._try(code, surface, origin, target, sink)

    def propose_from(self, code: Code, surface: Surface, origin: Value) -> Candidates | None:
        targets = self.targets(code, surface, origin)
        return Candidates(
            targets.length, lambda at, sink: self._try(code, surface, origin, code.let(targets[at]), sink)
        )

    def _try(self, code: Code, surface: Surface, origin: Value, target: Value, sink: Sink) -> None:
        self.to.heeding(code, self, "kind", "if_", "apply")
        with code.bind(to=target), code.when(holds(code, self.to.if_)):
            sink(self.journey(code, surface, (origin, target), lambda: self.to.write(code)))
