"""What an enclosing rule is considering: `(from)`, `(to)`, `(between)`, `(site)`, `(level)` and `(player)`."""

from __future__ import annotations

from enum import auto

from engine.machine import Trait
from engine.machine.play.last_move import turn_start
from engine.wasm import Value
from ludemes.catalogue.declaration import Fixed, Named, Sort, Symbol, ludeme
from ludemes.catalogue.tags import Topic
from ludemes.english.narrator import Narrator
from ludemes.library.base import Number
from ludemes.library.code import LEVEL_GIVEN, Code
from ludemes.library.roles import read_register


class When(Symbol):
    StartOfTurn = auto()
    EndOfTurn = auto()


class Register(Number):
    """A number that an enclosing rule sets. It is -1 elsewhere, and in every `then`."""

    sort = Sort.SITE

    def emit(self, code: Code) -> Value:
        return read_register(code, self.form, f"({self.form})")

    def in_english(self, say: Narrator) -> str:
        return say.register(self.form)


@ludeme("from", Topic.MOVED_PIECE)
class FromSite(Register):
    """Where the move starts; or, with `at:StartOfTurn`, where the mover's first move of this turn did."""

    at: Named[Fixed[When | None]] = None

    reads = ("from",)

    def needs(self) -> tuple[str, ...]:
        return () if self.at is When.StartOfTurn else self.reads

    def emit(self, code: Code) -> Value:
        return turn_start(code) if self.at is When.StartOfTurn else super().emit(code)

    def in_english(self, say: Narrator) -> str:
        if self.at is When.StartOfTurn:
            return f"the {say.noun} where this turn's first move started"
        return say.register("from")


@ludeme("to")
class ToSite(Register):
    """Where the move ends."""

    reads = ("to",)


@ludeme("between")
class BetweenSite(Register):
    """A site that the move passes over, or captures."""

    reads = ("between",)


@ludeme("site")
class CurrentSite(Register):
    """The site that a loop over sites has reached."""

    reads = ("site",)


@ludeme("level")
class CurrentLevel(Register):
    """The level that a loop over pieces or over a stack has reached. The bottom is 0."""

    sort = Sort.AMOUNT
    reads = ("level",)
    weight = 0

    def traits(self) -> Trait:
        return Trait.STACKS

    def emit(self, code: Code) -> Value:
        if "level" not in code.registers:
            code.unset_level_read = self
            code.check_unset_level()
        level = code.let(super().emit(code))
        if LEVEL_GIVEN in code.registers:
            changed = level != code.register(LEVEL_GIVEN)
            code.quirk_if(changed, "(forEach Level ...) changed the (level) that a later rule reads")
        return level


@ludeme("player")
class CurrentPlayer(Register):
    """The player that a loop over players has reached."""

    sort = Sort.PLAYER
    reads = ("player",)
