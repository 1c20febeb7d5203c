"""Rings of pieces."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from engine.board import Direction
from engine.machine.flood import Flood
from engine.machine.sites import FixedSites
from engine.machine.surface import Surface
from engine.machine.ways import Ways
from engine.wasm import TRUE, Label, Value
from ludemes.catalogue.declaration import Fixed, Interest, Named, Usual, ludeme
from ludemes.library.code import Code
from ludemes.library.directions import Heading, ways_from
from ludemes.library.kinds import Condition, Kind, PlayerNumber, Site, as_tuple, number_or
from ludemes.library.numbers.history import site_or_last_to
from ludemes.library.roles import Role, player_number


@ludeme("is Loop")
class IsLoop(Condition):
    """Pieces like the last one placed, and belonging to the mover, wall in a site next to it.

    What is walled in may be anything, or with `surround` only those players' pieces.
    """

    kind: Kind = None
    surround: Named[Annotated[Role | None, Interest(0.2), Usual("Enemy")]] = None
    surrounded: Fixed[tuple[Role, ...] | None] = None
    direction: Fixed[Heading | None] = None
    owner: Fixed[PlayerNumber | None] = None
    start: Fixed[Site | None] = None

    exclusive = (("surround", "surrounded"),)
    pending = ("path",)
    idioms = ("(is Loop)",)

    def emit(self, code: Code) -> Value:
        surface, found = code.on(self.kind), code.flag(0)
        if surface.board.wrap and not surface.board.region("Outer"):
            raise self.error("a board with no rim has no outside to wall off", "wrap it as a Cylinder")
        start = site_or_last_to(code, self.start)
        what, owner = code.let(surface.what(start)), number_or(code, self.owner, code.mover)
        with code.block() as done:
            done.go_unless(surface.on_board(start) & (what != 0))
            around = Ways.fixed(surface, Direction.Adjacent).steps(surface.narrow(start))
            with around.each() as inside, code.block() as open_:
                wall = self._wall_round(code, surface, inside, what, owner, open_)
                # Ludii asks only that two pieces of the wall are neighbours, not that it can be walked round.
                with (
                    wall.each() as site,
                    ways_from(code, self.direction, surface, site).steps(site).each() as to,
                ):
                    found.set(wall.has(to))
                    done.go_if(found)
        return code.let(found)

    def _wall_round(
        self, code: Code, surface: Surface, inside: Value, what: Value, owner: Value, open_: Label
    ) -> Flood:
        """The pieces that enclose a site. Goes to `open_` if they do not."""
        rim = FixedSites(code, surface.board.region("Outer"))
        roles = as_tuple(self.surround) + as_tuple(self.surrounded)
        captives = [code.let(player_number(code, role)) for role in roles]
        enclosed, wall = Flood(surface), Flood(surface)
        enclosed.add(inside)
        with enclosed.each() as site:
            holder = code.let(surface.who(site))
            allowed = (
                code.any_of(partial(Value.__eq__, holder, captive) for captive in captives) if roles else TRUE
            )
            open_.go_if(rim.contains(site) | ~allowed)
            with Ways.fixed(surface, Direction.Orthogonal).steps(site).each() as neighbour:
                blocks = code.let((surface.what(neighbour) == what) & (neighbour != inside))
                open_.go_if(blocks & (surface.who(neighbour) != owner) | ~blocks & rim.contains(neighbour))
                enclosed.add(neighbour, when=~blocks)
                wall.add(neighbour, when=blocks)
        return wall
