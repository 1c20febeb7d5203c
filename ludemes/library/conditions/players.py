"""Conditions about players, and what they can do."""

from __future__ import annotations

from engine import ir
from engine.machine import legal, results
from engine.wasm import Value
from ludemes.catalogue.declaration import Feature, Fixed, ludeme
from ludemes.catalogue.tags import Topic, WinTag
from ludemes.english.narrator import Narrator
from ludemes.library.base import Condition, Moves, Number, PlayerNumber
from ludemes.library.code import Code
from ludemes.library.quirks.questions import as_probed
from ludemes.library.roles import Role, lowered_player, player_number


@ludeme("is Mover")
class IsMover(Condition):
    """This player is the mover."""

    who: PlayerNumber | Role

    side_effects = ir.Effects.NONE
    weight = 0

    def lower(self, code: Code) -> ir.Expr:
        return ir.Compare("=", lowered_player(code, self.who), ir.formula("mover", lambda: code.mover))

    def in_english(self, say: Narrator) -> str:
        if say.reads(self.who, "Prev", "(prev)"):
            return _moving_again(say)
        return _identity_clause(say, self.who, Role.Mover)

    def assumed(self, say: Narrator, holds: bool = True) -> Narrator:
        pieces = say.facts.setup.pieces[1:3]
        if say.facts.setup.players != 2 or len({piece.kind for piece in pieces}) == 1:
            return say
        if not say.reads(self.who, "P1", "P2"):
            return say
        return say.naming(mover="1" if say.reads(self.who, "P1") == holds else "2")


@ludeme("is Next")
class IsNext(Condition):
    """This player moves next."""

    who: PlayerNumber | Role

    weight = 0

    def lower(self, code: Code) -> ir.Expr:
        return ir.Compare("=", lowered_player(code, self.who), ir.formula("next", lambda: code.next))

    def in_english(self, say: Narrator) -> str:
        if say.reads(self.who, "Mover", "(mover)"):
            return f"you {say.yes('are', 'are not')} about to move again"
        return _identity_clause(say, self.who, Role.Next)


@ludeme("is Prev")
class IsPrev(Condition):
    """This player made the previous move."""

    who: PlayerNumber | Role

    wants = (Feature.EXTRA_MOVES,)
    weight = 0

    def emit(self, code: Code) -> Value:
        return player_number(code, self.who) == code.prev

    def in_english(self, say: Narrator) -> str:
        if say.reads(self.who, "Mover", "(mover)"):
            return _moving_again(say)
        return f"{say.player(self.who)} {say.yes('made', 'did not make')} the move before this one"


@ludeme("is Friend")
class IsFriend(Condition):
    """This player is on the mover's side."""

    who: Fixed[PlayerNumber | Role]

    idioms = ("(is Friend (who at:(to)))", "(is Friend (who at:(between)))")

    def lower(self, code: Code) -> ir.Expr:
        return ir.Side(lowered_player(code, self.who), friendly=True)

    def in_english(self, say: Narrator) -> str:
        return _identity_clause(say, self.who, Role.Friend)


@ludeme("is Enemy", Topic.ENEMY)
class IsEnemy(Condition):
    """This player is neither on the mover's side nor Neutral."""

    who: Fixed[PlayerNumber | Role]

    idioms = ("(is Enemy (who at:(to)))", "(is Enemy (who at:(between)))")

    def lower(self, code: Code) -> ir.Expr:
        return ir.Side(lowered_player(code, self.who), friendly=False)

    def in_english(self, say: Narrator) -> str:
        return _identity_clause(say, self.who, Role.Enemy)


@ludeme("is Active")
class IsActive(Condition):
    """This player is still in the game."""

    who: PlayerNumber | Role

    weight = 0
    english = "{who:is_} <still/no longer> in the game"

    def emit(self, code: Code) -> Value:
        return results.is_active(code, player_number(code, self.who))


@ludeme("no Moves", WinTag.BLOCKING)
class NoMoves(Condition):
    """The next player would have no move; or, for any other role, had none when they last had to pass."""

    who: Fixed[Role]

    side_effects = ir.Effects.FAULTS | ir.Effects.MARKS
    idioms = ("(no Moves Next)",)

    def emit(self, code: Code) -> Value:
        if self.who is Role.Next:
            return legal.next_is_stalemated(code, code.rules)
        return legal.is_stalemated(code, code.rules, player_number(code, self.who))

    def in_english(self, say: Narrator) -> str:
        if self.who is Role.Next:
            return say.does(self.who, say.yes("has no legal move", "has a legal move"))
        return say.does(self.who, f"has{say.yes('', ' not')} just had to pass for want of a legal move")


@ludeme("can Move", WinTag.BLOCKING)
class CanMove(Condition):
    """The rule gives a move that the meta rules allow. The ends of the last move count as visited."""

    moves: Moves

    weight = 0

    def lower(self, code: Code) -> ir.Expr:
        return ir.HasMove(as_probed(code, self.moves))

    def in_english(self, say: Narrator) -> str:
        move = say.afresh().choice(self.moves)
        if move.startswith("find that ") and not say.denying:
            return move.removeprefix("find that ")
        return f"you {say.yes('could', 'could not')} {move}"


def _identity_clause(say: Narrator, who: Number | Role, role: Role) -> str:
    """That a player is the one, or one of those, that a role names."""
    clause = None if isinstance(who, str) else who.equality_clause(say, role)
    if clause is not None:
        return clause
    if say.player(role) == "you":
        return f"you {say.yes('are', 'are not')} {say.player(who)}"
    return f"{say.is_(who)}{say.yes('', ' not')} {say.player(role)}"


def _moving_again(say: Narrator) -> str:
    return say.yes("you are moving again in the same turn", "this is the first move of your turn")
