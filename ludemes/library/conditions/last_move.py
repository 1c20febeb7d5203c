"""What the last move was: the kinds of site that it joined, and passes."""

from __future__ import annotations

from engine.board import SiteKind
from engine.machine import Trait
from engine.machine.play.last_move import SOURCE, TARGET, is_on
from engine.machine.play.legal import early_moves
from engine.machine.state.fields import ALL_PASSED, LAST_FROM, LAST_TO, LAST_WAS_PASS
from engine.wasm import Value
from ludemes.catalogue.declaration import Fixed, ludeme
from ludemes.library.base import Condition
from ludemes.library.code import Code


@ludeme("is LastFrom")
class IsLastFrom(Condition):
    """The last move started from this kind of site."""

    kind: Fixed[SiteKind]

    weight = 0
    english = "the last move <started/did not start> on {kind:an}"

    def emit(self, code: Code) -> Value:
        return is_on(code, SOURCE, code[LAST_FROM].value, self.kind)


@ludeme("is LastTo")
class IsLastTo(IsLastFrom):
    """The last move ended on this kind of site."""

    english = "the last move <ended/did not end> on {kind:an}"

    def emit(self, code: Code) -> Value:
        return is_on(code, TARGET, code[LAST_TO].value, self.kind)


@ludeme("all Passed")
class AllPassed(Condition):
    """Everyone has passed in turn. A game that asks this is not drawn by a round of passes."""

    weight = 0
    english = "<all/not all> the players have just passed in a row"

    def traits(self) -> Trait:
        return Trait.NO_PASS_DRAW

    def emit(self, code: Code) -> Value:
        return code[ALL_PASSED].value & (early_moves(code) >= code.setup.players)


@ludeme("was Pass")
class WasPass(Condition):
    """The last move was a pass."""

    weight = 0
    english = "the last move <was/was not> a pass"

    def emit(self, code: Code) -> Value:
        return code[LAST_WAS_PASS].value
