"""Choosing sites, and leaving what happens to the consequences."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from engine import ir
from engine.board import SiteKind
from engine.machine import OFF, MoveDraft
from engine.machine.play.last_move import both_levels, kind_flags, touch
from ludemes.catalogue.declaration import Fixed, Interest, Kept, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import lowered_if
from ludemes.library.base import Moves, NonDecision, Region, Then
from ludemes.library.clauses import From, To, made_by
from ludemes.library.code import Code
from ludemes.library.roles import Role

_SITES, _LEVELS = ("first site", "second site"), ("first level", "second level")


@ludeme("move Select")
class MoveSelect(Moves):
    """Chooses a site, or a pair of them, and changes nothing: `then` finds them as the last move's ends."""

    from_: From
    to: Kept[To | None] = None
    mover: Fixed[Role | None] = None
    then: Annotated[Then | None, Interest(2, presence=0)] = None

    binds = {"from_": ("to",), "to": ("from",)}
    uses = {"to": ("kind", "where", "level", "if_")}
    weight = 0

    def lower(self, code: Code) -> ir.Moves:
        source, last = code.on(self.from_.kind), self.to is not None
        target = source if self.to is None else code.on(self.to.kind)

        def draft() -> MoveDraft:
            sites, levels = (
                (code.register(names[0]), code.register(names[last])) for names in (_SITES, _LEVELS)
            )
            actions = partial(touch, code, source.slot(sites[0]), target.slot(sites[1]), *levels)
            return MoveDraft(actions, *sites, kind_flags(source, target), levels=both_levels(code, *levels))

        moves = ir.offer("select", draft)
        if self.to is not None:
            moves = self.to.at_each_site(code, _SITES[1], _selecting(code, self.to, 1, ["to"], moves))
        moves = self.from_.at_each_site(
            code, _SITES[0], _selecting(code, self.from_, 0, ["from", "to"], moves)
        )
        return made_by(code, moves, self.mover)

    def in_english(self, say: Narrator) -> str:
        start = self.from_
        chosen = start.origins(say.naming(to=f"that {say.noun}"))
        if isinstance(start.where, Region):
            chosen = say.on(start.kind).among(start.where, start.if_, "from", "to")
            chosen += say.fill(start, "[ (at level {level})]")
        if self.to is not None:
            first = f"the first {say.noun}"
            chosen += f", and then {self.to.targets(say.naming(from_=first))}"
            say.define(
                "choosing two", f"{first} counts as the one moved from, and the second as the one played"
            )
        return f"choose {chosen}{say.fill(self, '[, as a move of {mover:whose}]')}"


@ludeme("select")
class Select(MoveSelect, NonDecision):
    """Chooses sites as part of another rule, for instance to see whether there are any."""


def _selecting(code: Code, clause: From | To, end: int, names: list[str], body: ir.Moves) -> ir.Moves:
    """If the clause allows the site. Its level is worked out before these registers are set to it."""
    view, site = code.on(clause.kind), ir.Register(_SITES[end])
    exists = view.exists if view.kind is SiteKind.Cell else view.on_board
    level = ir.constant(OFF)
    if code.setup.stacks:
        level = lowered_if(code, clause.level) or ir.Read(site, lambda at: view.count(at) - 1, None)
    values = {_LEVELS[end]: level, **dict.fromkeys(names, site)}
    return ir.When(ir.Let(ir.when(lowered_if(code, clause.if_), body), values), ir.Read(site, exists, None))
