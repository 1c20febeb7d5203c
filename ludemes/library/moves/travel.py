"""What the moves that take a piece across the board have in common."""

from __future__ import annotations

from engine.machine.moves import Candidates, Draft, Sink
from engine.machine.pieces import move_piece
from engine.machine.surface import Surface
from engine.wasm import Emit, Row, Value
from ludemes.catalogue.declaration import Feature
from ludemes.library.code import Code
from ludemes.library.kinds import Moves, holds
from ludemes.library.moves.clauses import From, To


class Travel(Moves):
    """A move of the piece on one site, which is `(from)` unless a `from` clause says otherwise."""

    from_: From | None

    binds = {"to": ("from",)}
    offers = (Feature.MOVEMENT,)

    def needs(self) -> tuple[str, ...]:
        return ("from",) if self.from_ is None or self.from_.where is None else ()

    def offer_from(self, code: Code, surface: Surface, origin: Value, sink: Sink) -> None:
        raise NotImplementedError

    def propose_from(self, code: Code, surface: Surface, origin: Value) -> Candidates | None:
        return None

    def offer(self, code: Code, sink: Sink) -> None:
        start = self.from_ or From()
        surface, origin = code.on(start.kind), start.site(code)
        with code.when(surface.on_board(origin)), code.bind(from_=surface.narrow(origin)):
            with code.when(holds(code, start.if_)):
                self.offer_from(code, surface, surface.narrow(origin), sink)

    def propose(self, code: Code) -> Candidates | None:
        start = self.from_ or From()
        surface, given = code.on(start.kind), start.site(code)
        on_board = code.let(surface.on_board(given))
        origin = code.let(surface.narrow(given * on_board))
        with code.bind(from_=origin):
            found = self.propose_from(code, surface, origin)
        if found is None:
            return None

        def offer(index: Value, sink: Sink) -> None:
            with code.bind(from_=origin), code.when(holds(code, start.if_)):
                found.offer(index, sink)

        return Candidates(found.count * on_board, offer)


def journey(surface: Surface, origin: Value, target: Value, before: Emit, after: Emit | None = None) -> Draft:
    """The piece moves, with other actions before it and after."""

    def actions() -> None:
        before()
        move_piece(surface.code, surface.slot(origin), surface.slot(target))
        if after is not None:
            after()

    return Draft(actions, origin, target)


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
            sink(journey(surface, origin, target, lambda: self.to.write(code)))
