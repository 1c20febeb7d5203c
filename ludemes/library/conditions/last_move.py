"""The kinds of site that the last move joined."""

from __future__ import annotations

from engine.board import SiteKind
from engine.machine.play.last_move import SOURCE, TARGET, is_on
from engine.machine.state.fields import LAST_FROM, LAST_TO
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
