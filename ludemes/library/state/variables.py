"""Numbers that rules set and read: variables, the counter and the players' values."""

from __future__ import annotations

from functools import cache, partial
from typing import Annotated

from engine.machine import OFF, CodeGen, Event, Field, FieldShape, MoveDraft, Sink, assign
from engine.machine.play.moves import ChosenMove
from engine.machine.state.fields import VARIABLE
from engine.machine.state.layout import per_owner, single
from engine.wasm import I32, Value
from ludemes.catalogue.declaration import Fixed, Offers, Sort, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import number_or
from ludemes.library.base import Effect, Number, PlayerNumber, Then
from ludemes.library.code import Code
from ludemes.library.roles import Player, Role, player_number


def _count_move(code: CodeGen, _: ChosenMove) -> None:
    code[_COUNTER].set(code[_COUNTER].value + 1)


_COUNTER = Field("counter", lambda _: FieldShape(I32, [OFF]), {Event.JUDGED: _count_move}, observed=True)
_PLAYER_VALUE = per_owner("player's value", OFF, observed=True)


@cache
def _variable(name: str | None) -> Field:
    return VARIABLE if name is None else single(f'variable "{name}"', OFF, observed=True)


@ludeme("var")
class Var(Number):
    """The variable with this name, or the one with none. Each starts at -1."""

    name: Annotated[Fixed[str | None], Sort.VARIABLE_NAME] = None

    sort = None
    weight = 0
    words_any_sort = True

    def emit(self, code: Code) -> Value:
        return code[_variable(self.name)].value

    def in_english(self, say: Narrator) -> str:
        if say.wanted is Sort.SITE:
            return f"the {say.noun} in {say.note(self.name)}"
        return say.numbered(f"the number in {say.note(self.name)}")


@ludeme("set Var")
class SetVar(Effect):
    """Sets the variable with this name, or the one with none, to the value or to -1."""

    name: Annotated[Fixed[str | None], Offers(Sort.VARIABLE_NAME)] = None
    value: Number | None = None
    then: Then | None = None

    weight = 0
    english = "write {value:noted|-1} in {name:note}"

    def offer(self, code: Code, sink: Sink) -> None:
        code.need(_variable(self.name))
        sink(MoveDraft(partial(assign, code, _variable(self.name), number_or(code, self.value, OFF))))


@ludeme("counter")
class Counter(Number):
    """Starts at -1, and grows by one after the end rules of every move."""

    weight = 0

    def emit(self, code: Code) -> Value:
        return code[_COUNTER].value

    def in_english(self, say: Narrator) -> str:
        meaning = "it starts at -1, and goes up by 1 after every move, once the end has been checked"
        say.define("the counter", meaning)
        return "the counter"


@ludeme("set Counter")
class SetCounter(Effect):
    """Sets the counter to the value, or to -1."""

    value: Number | None = None
    then: Fixed[Then | None] = None

    drops_then = True
    weight = 0
    english = "set the counter to {value|-1}"

    def offer(self, code: Code, sink: Sink) -> None:
        sink(MoveDraft(partial(assign, code, _COUNTER, number_or(code, self.value, OFF))))


@ludeme("value Player")
class PlayerValue(Number):
    """The number kept for a player. It starts at -1."""

    who: PlayerNumber | Role

    sort = None
    weight = 0

    def emit(self, code: Code) -> Value:
        return code[_PLAYER_VALUE][code.owner(player_number(code, self.who))]

    def in_english(self, say: Narrator) -> str:
        say.define("tally", "a number kept for each player, which starts at -1")
        return f"{say.whose(self.who)} tally"


@ludeme("set Value")
class SetPlayerValue(Effect):
    """Sets the number kept for a player, or for Neutral."""

    who: Player | Role
    value: Number
    then: Then | None = None

    weight = 0
    english = "set {who:whose} tally to {value}"

    def offer(self, code: Code, sink: Sink) -> None:
        player, value = code.let(player_number(code, self.who)), code.let(self.value.emit(code))
        with code.when(player.indexes(code.setup.shared)):
            sink(MoveDraft(partial(assign, code, _PLAYER_VALUE, value, player.assume(0, code.setup.players))))
