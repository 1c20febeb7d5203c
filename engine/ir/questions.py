"""What is asked of some moves. The general answer goes through them all, and passes find shorter ones."""

from __future__ import annotations

from functools import partial

from engine.ir.moves import Moves
from engine.ir.node import Compiler, Expr, Node
from engine.machine import MoveDraft, Sink, legal, perform
from engine.machine.history import visited_sites
from engine.machine.play.rules import Attempt
from engine.wasm import Value

THREATENED = "threatened"
"""The register, and the passing flag, that are set while a piece is faked to see whether it could be taken."""


class Some(Moves):
    """Offers a move if the body has any. It need not be one of the body's."""

    body: Moves

    def write(self, code: Compiler, sink: Sink, /) -> None:
        self.body(code, sink)


class SomeOnto(Moves):
    """Likewise, if the body has any that ends on the site."""

    body: Moves
    site: Value

    def write(self, code: Compiler, sink: Sink, /) -> None:
        """These are the body's own."""

        def if_onto(draft: MoveDraft) -> None:
            with code.when(self.site == draft.target):
                sink(draft)

        self.body(code, if_onto)


class HasMove(Expr):
    """Whether the meta rules allow any of the moves. The ends of the last move count as visited."""

    moves: Moves

    def write(self, code: Compiler, /) -> Value:
        if code.registers:
            return self._search(code)
        # With no register to pass on, one function serves every place that asks the same question.
        shared = code.function(("has move", self.source or self), partial(self._search, code), returns=True)
        return code.result_of(shared, low=0, high=1)

    def _search(self, code: Compiler) -> Value:
        with visited_sites.counting_last_move(code):
            return code.let(legal.can_move(code, code.rules, partial(self.moves, code)))


class Draw(Node[[Attempt], None]):
    """Hands over candidates for the moves, where a pass can number them. Without any, a playout lists the moves."""

    moves: Moves

    def write(self, code: Compiler, attempt: Attempt, /) -> None:
        pass

    @property
    def label(self) -> str:
        return "draw from the list"


class Perform(Node[[], None]):
    """Works out all the moves on the position as it is, and then makes them one after another."""

    moves: Moves

    def write(self, code: Compiler, /) -> None:
        perform(code, partial(self.moves, code))
