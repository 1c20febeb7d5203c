"""How far the game has come, and how far it may go."""

from __future__ import annotations

from engine.machine import OFF
from engine.machine.play.turn import MOVE_LIMIT, TURNS_EACH
from engine.machine.state.fields import ACTIVE, LAST_TURN_MOVER, LEGAL_COUNT
from engine.wasm import Value, as_value
from ludemes.catalogue.declaration import Fixed, Sort, Symbol, ludeme
from ludemes.catalogue.tags import ConceptTag
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import holds
from ludemes.library.base import Condition, Number, PhaseName
from ludemes.library.code import Code
from ludemes.library.roles import Player, Role, player_number
from ludemes.library.rules.phase_dispatch import Dispatcher
from ludemes.library.rules.play import NextPhase


class Earlier(Symbol):
    Mover = "Mover"
    MoverLastTurn = "MoverLastTurn"


@ludeme("prev")
class EarlierMover(Number):
    """The player who made the previous move, or the one who had the previous turn."""

    which: Earlier

    sort = Sort.PLAYER
    weight = 0

    def emit(self, code: Code) -> Value:
        return code.prev if self.which is Earlier.Mover else code[LAST_TURN_MOVER].value

    def in_english(self, say: Narrator) -> str:
        return say.role("Prev") if self.which is Earlier.Mover else "the player who had the previous turn"


@ludeme("count Active")
class CountActive(Number):
    """How many players are still in the game."""

    weight = 0
    english = "the number of players still in the game"

    def emit(self, code: Code) -> Value:
        return code[ACTIVE].value.bit_count()


@ludeme("count LegalMoves")
class CountLegalMoves(Number):
    """In a consequence or an end rule, how many moves the mover had to choose from."""

    weight = 0
    english = "the number of legal moves that you had"

    def emit(self, code: Code) -> Value:
        return code[LEGAL_COUNT].value


@ludeme("value MoveLimit")
class MoveLimit(Number):
    """The number of moves at which a game is drawn: 10,000."""

    weight = 0
    english = "the limit on moves"

    def emit(self, code: Code) -> Value:
        return as_value(MOVE_LIMIT)


@ludeme("value TurnLimit")
class TurnLimit(Number):
    """The number of turns for each player at which a game is drawn: 1,250."""

    weight = 0
    english = "the limit on turns"

    def emit(self, code: Code) -> Value:
        return as_value(TURNS_EACH)


@ludeme("nextPhase", ConceptTag.Phase)
class NextPhaseNumber(Number):
    """The number of the phase that this change of phase would lead to, or -1 if its condition fails."""

    who: Fixed[Player | Role | None] = None
    condition: Condition | None = None
    phase: Fixed[PhaseName | None] = None

    weight = 0
    english = "the number of the phase [{phase} ]that {who:player|everyone} would go on to[ if {condition}]"

    def emit(self, code: Code) -> Value:
        dispatcher, change = code.rules, NextPhase(phase=self.phase, place=self.place)
        assert isinstance(dispatcher, Dispatcher)
        who = code.let(player_number(code, self.who or Role.Shared))
        return code.pick(
            holds(code, self.condition), lambda: dispatcher.phase_after(change, who), lambda: OFF
        )
