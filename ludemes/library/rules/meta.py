"""Rules that stand above the others: swap, passEnd, no Suicide, automove, gravity and pin."""

from __future__ import annotations

from enum import auto
from typing import ClassVar

from engine.board import Direction, SiteKind
from engine.machine import (
    CodeGen,
    DirectionTable,
    Event,
    Field,
    FieldShape,
    SiteView,
    StoredMove,
    Trait,
    set_aside,
)
from engine.machine.pieces.actions import move_piece
from engine.machine.play.turn import MOVE_LIMIT, play_function
from engine.machine.state.fields import BEATEN
from engine.wasm import TRUE, U8, Value
from ludemes.catalogue import Ludeme, children
from ludemes.catalogue.declaration import Fixed, Symbol, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import bullets
from ludemes.library.arguments import as_tuple
from ludemes.library.base import Rule
from ludemes.library.code import Code, code_of


class MetaRule(Rule):
    """A rule about the whole game."""

    def settle(self, code: Code) -> None:
        """Does what follows every move, after its consequences and before the end rules."""


class Ban(MetaRule):
    """Strikes moves off the legal list."""

    seen_by_probes: ClassVar[bool] = True
    """Whether `can Move` and `no Moves` heed it too."""

    def allows(self, code: Code, move: StoredMove) -> Value:
        raise NotImplementedError


@ludeme("meta")
class Meta(Rule):
    """Rules about the whole game."""

    rules: tuple[MetaRule, ...] | MetaRule

    def in_english(self, say: Narrator) -> str:
        steps = [say.as_effect()(rule) for rule in as_tuple(self.rules)]
        return steps[0] if len(steps) == 1 else bullets("in order", steps)


@ludeme("swap")
class SwapRule(MetaRule):
    """Instead of their first move, the last player may change seats with the one before."""

    def traits(self) -> Trait:
        return Trait.SWAP

    def in_english(self, say: Narrator) -> str:
        last = say.facts.setup.players
        plays = [node for node in code_of(say).symbols.ludemes if node.form in ("play", "piece")]
        if any(map(_looks_back, plays)):
            say.define("after a swap", f"no piece or {say.noun} counts as the last played or moved")
        return (
            f"swap rule: instead of making a first move, Player {last} may change sides with Player {last - 1}; "
            f"the board stays as it is, and the player who is now Player {last} moves"
        )


def _looks_back(rule: Ludeme) -> bool:
    """Whether the choice of a move depends on where the last was made."""
    if rule.form in ("last To", "last From", "sites LastTo", "sites LastFrom", "move Shoot"):
        return True
    before = (part for part in children(rule) if part is not getattr(rule, "if_afterwards", None))
    return any(_looks_back(part) for part in before if part.form != "then")


class AfterPasses(Symbol):
    Draw = auto()
    NoEnd = auto()


@ludeme("passEnd")
class PassEnd(MetaRule):
    """Whether the game is drawn when everyone passes in turn."""

    outcome: AfterPasses

    weight = 0

    def traits(self) -> Trait:
        return Trait.NO_PASS_DRAW if self.outcome is AfterPasses.NoEnd else Trait.NONE

    def in_english(self, say: Narrator) -> str:
        return f"a round of passes {'draws' if self.outcome is AfterPasses.Draw else 'does not end'} the game"


@ludeme("no Suicide")
class NoSuicide(Ban):
    """No move may make the mover lose at once.

    As in Ludii, `no Moves` and `can Move` judge a move without the `then` of an `or`, an `if` or an outer
    `priority` around it, so they may find a move where only a pass is legal. The same goes for `no Repeat`.
    """

    weight = 0
    english = "you may not make a move that loses you the game at once"

    def prepare(self, code: Code) -> None:
        code.need(BEATEN)

    def allows(self, code: Code, move: StoredMove) -> Value:
        mover = code.let(code.mover)
        with code.trial():
            code.call(play_function(code, code.rules), move.address, 0, 0)
            return code.let(~code[BEATEN].value.bit(mover))


@ludeme("automove")
class Automove(MetaRule):
    """After a move, each further move of the mover's that is the only one onto its site is made, until none is."""

    weight = 0
    english = (
        "after each move, any further move of yours that is the only one onto its $site is made at once, "
        "until there is none"
    )

    def settle(self, code: Code) -> None:
        with code.block() as settled:
            with code.range(MOVE_LIMIT):
                forced = code.flag(0)
                with set_aside(code, code.rules.generate) as moves, moves.each() as move:
                    rivals = code.variable(0)
                    with moves.each() as other:
                        rivals.add(other.target == move.target)
                    with code.when(rivals == 1):
                        move.run()
                        forced.set(1)
                settled.go_unless(forced)
            code.fail_if(TRUE, "(automove) never runs out of moves")


class Fall(Symbol):
    PyramidalDrop = auto()


@ludeme("gravity")
class Gravity(MetaRule):
    """After each move, pieces drop onto empty vertices below them, lowest number first."""

    fall: Fixed[Fall | None] = None

    weight = 0
    english = "after each move, pieces drop onto any empty points below them"
    unspoken = ("fall",)

    def settle(self, code: Code) -> None:
        if code.setup.board.kind is not SiteKind.Vertex:
            raise self.unsupported("a board that is not played on its vertices")
        view = code.on()
        with code.loop() as settled, code.block() as dropped:
            with code.range(view.size) as site, code.when(view.what(site) != 0):
                with DirectionTable.fixed(view, Direction.Downward).steps(site).each() as below:
                    with code.when(view.what(below) == 0):
                        move_piece.now(code, site, below)
                        dropped.go()
            settled.go()


def _check_support(code: CodeGen, slot: Value, level: Value) -> None:
    view, resting = SiteView(code), code.variable(0)
    with code.when(view.on_board(slot) & (view.what(slot) != 0)):
        with DirectionTable.fixed(view, Direction.Upward).steps(slot).each() as above:
            resting.add(view.what(above) != 0)
    code[_UNDERMINED].set(code[_UNDERMINED].value | (resting > 1))


_UNDERMINED = Field(
    "a pinned piece was removed", lambda _: FieldShape(U8, [0]), {Event.REMOVING: _check_support}
)


class Pinning(Symbol):
    SupportMultiple = auto()


@ludeme("pin")
class Pin(Ban):
    """No move may remove a piece on which more than one rests."""

    pinning: Fixed[Pinning]

    seen_by_probes = False
    weight = 0
    english = "you may not remove a piece on which more than one piece rests"
    unspoken = ("pinning",)

    def allows(self, code: Code, move: StoredMove) -> Value:
        with code.trial():
            code[_UNDERMINED].set(0)
            code.steps.run(*move.actions)
            return code.let(~code[_UNDERMINED].value)
