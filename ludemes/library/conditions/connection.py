"""Chains of pieces that join regions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated

from engine.machine.flood import Flood
from engine.machine.sites import FixedSites, Sites
from engine.machine.surface import Surface
from engine.wasm import Value, as_value
from ludemes.catalogue.declaration import Feature, Fixed, Interest, Kept, Named, Typical, Wants, ludeme
from ludemes.library.code import Code
from ludemes.library.directions import Heading, ways_from
from ludemes.library.equipment.items import Family
from ludemes.library.kinds import Condition, Kind, Number, Region, Site, number_or
from ludemes.library.numbers.history import site_or_last_to
from ludemes.library.roles import Role, player_number

_MOST_REGIONS = 31


@ludeme("is Connected")
class IsConnected(Condition):
    """The chain of one player's pieces through the last move touches `number` of the regions, or all of them.

    With a role, the regions are that player's, and the chain must be theirs too.
    """

    number: Kept[Annotated[Number, Typical(2, 3)] | None] = None
    kind: Kind = None
    at: Named[Fixed[Site | None]] = None
    direction: Annotated[Heading | None, Interest(0.3)] = None
    regions: Annotated[
        tuple[Region, ...] | Annotated[Role, Wants(Feature.PLAYER_REGIONS)] | Family, Interest(0.3)
    ]

    weight = 2
    idioms = ("(is Connected Mover)", "(is Connected 3 Sides)", "(is Connected 2 Corners)")

    def emit(self, code: Code) -> Value:
        surface, connected = code.on(self.kind), code.flag(0)
        origin = site_or_last_to(code, self.at)
        owner = code.let(surface.who(origin))
        with code.when(surface.on_board(origin) & (owner != 0)):
            player = code.let(player_number(code, self.regions) if isinstance(self.regions, Role) else owner)
            touches, total = self._targets(code, surface, player)
            needed, touched = number_or(code, self.number, total), code.variable(0)
            chain = Flood(surface)
            chain.add(surface.narrow(origin))
            with code.block() as done, chain.each() as site:
                touched.set(touched | touches(site))
                connected.set((touched.bit_count() >= needed) & (needed > 0))
                done.go_if(connected | (owner != player))
                with ways_from(code, self.direction, surface, site).steps(site).each() as neighbour:
                    chain.add(neighbour, when=surface.who(neighbour) == owner)
        return code.let(connected)

    def _targets(self, code: Code, surface: Surface, player: Value) -> tuple[Callable[[Value], Value], Value]:
        """A bit for each region that a site is in, and the number of regions."""
        choices: list[list[Sites]]
        if isinstance(self.regions, Role):
            owned = [code.kit.regions_of(owner) for owner in range(code.setup.shared + 1)]
            choices, choice = (
                [[part for item in items for part in item.parts(code)] for items in owned],
                code.owner(player),
            )
            if not any(choices):
                self.warn(
                    code, f"(is Connected {self.regions}) needs (regions ...) that belong to the players"
                )
        elif isinstance(self.regions, Family):
            choices, choice = (
                [[FixedSites(code, part) for part in self.regions.regions(code.setup.board)]],
                as_value(0),
            )
        else:
            choices, choice = [[region.sites(code) for region in self.regions]], as_value(0)
        if max(map(len, choices)) > _MOST_REGIONS:
            raise self.unsupported(f"connecting more than {_MOST_REGIONS} regions")
        fixed_bits = [0] * (len(choices) * surface.size)
        changing: list[tuple[int, int, Sites]] = []
        for index, regions in enumerate(choices):
            for bit, region in enumerate(regions):
                if not isinstance(region, FixedSites):
                    changing.append((index, bit, region))
                    continue
                for site in region.members:
                    if site < surface.size:
                        fixed_bits[index * surface.size + site] |= 1 << bit
        table = code.table(fixed_bits)

        def touches(site: Value) -> Value:
            bits = table[choice * surface.size + site]
            for index, bit, region in changing:
                bits |= code.let(region.contains(site) & (choice == index)) << bit
            return bits

        return touches, code.table(map(len, choices))[choice]
