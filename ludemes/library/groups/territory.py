"""The empty space that pieces shut in."""

from __future__ import annotations

from engine.board import Direction, SiteKind
from engine.machine import DirectionTable
from engine.machine.geometry.groups import each_group
from engine.wasm import Value
from ludemes.catalogue.declaration import Fixed, ludeme
from ludemes.catalogue.tags import WinTag
from ludemes.english.narrator import Narrator
from ludemes.library.base import Kind, Number
from ludemes.library.code import Code
from ludemes.library.roles import Player, Role, includes


@ludeme("size Territory", WinTag.TERRITORY)
class SizeTerritory(Number):
    """How many empty sites lie in areas that touch no piece but this player's."""

    kind: Kind = None
    who: Role | Player
    direction: Fixed[Direction | None] = None

    weight = 0.5
    idioms = ("(size Territory Mover)", "(size Territory Next)")

    def in_english(self, say: Narrator) -> str:
        say.define(
            "a player's territory", f"the areas of empty {say.noun}s that touch only that player's pieces"
        )
        return say.fill(self, "the number of $sites in {who:whose} territory[ (joined {direction:ways})]")

    def emit(self, code: Code) -> Value:
        view, total = code.on(self.kind), code.variable(0, low=0)
        within = DirectionTable.fixed(view, self.direction or Direction.Adjacent)
        border = DirectionTable.fixed(view, Direction.Adjacent) if view.kind is SiteKind.Edge else within
        areas = each_group(view, view.is_empty, within.steps, lambda _, site: view.is_empty(site))
        with areas as (_, area), code.block() as contested:
            with area.sites.each() as site, border.steps(site).each() as neighbour:
                holder = code.let(view.who(neighbour))
                contested.go_unless(area.has(neighbour) | includes(code, self.who, holder))
            total.add(area.sites.length)
        return code.let(total)
