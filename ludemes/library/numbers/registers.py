"""What an enclosing rule is considering: `(from)`, `(to)`, `(between)`, `(site)`, `(level)` and `(player)`."""

from __future__ import annotations

from enum import auto
from functools import partial

from engine import ir
from engine.machine import Trait
from engine.machine.play.last_move import turn_start
from engine.wasm import Value
from ludemes.catalogue.declaration import Fixed, Named, Sort, Symbol, ludeme
from ludemes.catalogue.tags import Topic
from ludemes.english.narrator import Narrator
from ludemes.library.base import Number
from ludemes.library.code import LEVEL_GIVEN, Code
from ludemes.library.roles import read_register, warn_unset


class When(Symbol):
    StartOfTurn = auto()
    EndOfTurn = auto()


class Register(Number):
    """A number that an enclosing rule sets. It is -1 elsewhere, and in every `then`."""

    side_effects = ir.Effects.NONE
    sort = Sort.SITE

    def lower(self, code: Code) -> ir.Expr:
        return ir.Register(self.form, partial(warn_unset, code, f"({self.form})"))

    def in_english(self, say: Narrator) -> str:
        return say.register(self.form)


@ludeme("from", Topic.MOVED_PIECE)
class FromSite(Register):
    """Where the move starts; or, with `at:StartOfTurn`, where the mover's first move of this turn did."""

    at: Named[Fixed[When | None]] = None

    reads = ("from",)

    def needs(self) -> tuple[str, ...]:
        return () if self.at is When.StartOfTurn else self.reads

    def lower(self, code: Code) -> ir.Expr:
        if self.at is When.StartOfTurn:
            return ir.Primitive("start of the turn", partial(turn_start, code))
        return super().lower(code)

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

    side_effects = ir.Effects.FAULTS
    sort = Sort.AMOUNT
    reads = ("level",)
    weight = 0

    def traits(self) -> Trait:
        return Trait.STACKS

    def lower(self, code: Code) -> ir.Expr:
        return ir.Primitive("level", partial(self._read, code))

    def _read(self, code: Code) -> Value:
        if "level" not in code.registers:
            code.unset_level_read = self
            code.check_unset_level()
        level = code.let(read_register(code, "level", "(level)"))
        if LEVEL_GIVEN in code.registers:
            changed = level != code.register(LEVEL_GIVEN)
            code.quirk_if(changed, "(forEach Level ...) changed the (level) that a later rule reads")
        return level


@ludeme("player")
class CurrentPlayer(Register):
    """The player that a loop over players has reached."""

    sort = Sort.PLAYER
    reads = ("player",)
