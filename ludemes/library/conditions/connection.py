"""Chains of pieces that join regions."""

from __future__ import annotations

from typing import Annotated

from engine import ir
from engine.board import Compass
from engine.machine import FixedSites, Flood, Sites, SiteView
from engine.wasm import Value, as_value
from ludemes.catalogue.declaration import (
    Feature,
    Fixed,
    Interest,
    Kept,
    Named,
    Typical,
    Wants,
    ludeme,
    shared_fields,
)
from ludemes.catalogue.tags import WinTag
from ludemes.english.narrator import Narrator
from ludemes.english.prose import inflected, is_description, plural, series
from ludemes.library.arguments import number_or, site_or_last_to
from ludemes.library.base import Condition, Kind, Number, Region, Site
from ludemes.library.code import Code
from ludemes.library.directions import Heading, directions_from
from ludemes.library.equipment.regions import Family, regions_of
from ludemes.library.groups.one_group import linkage
from ludemes.library.roles import Role, player_number

_MOST_REGIONS = 31
_SIDES = (Family.Sides, Family.SidesNoCorners)


@shared_fields
class ChainTest(Condition):
    """A question about chains between regions."""

    number: Kept[Annotated[Number, Typical(2, 3)] | None] = None
    kind: Kind = None
    at: Named[Fixed[Site | None]] = None
    direction: Annotated[Heading | None, Interest(0.3)] = None
    regions: Annotated[
        tuple[Region, ...] | Annotated[Role, Wants(Feature.PLAYER_REGIONS)] | Family, Interest(0.3)
    ]

    def choices(self, code: Code) -> list[list[Sites]]:
        """For a role, each owner's regions; otherwise just one list of them."""
        if isinstance(self.regions, Family):
            return [[FixedSites(code, part) for part in self.regions.regions(code.setup.board)]]
        if isinstance(self.regions, tuple):
            return [[region.sites(code) for region in self.regions]]
        owned = [regions_of(code, owner) for owner in range(code.setup.shared + 1)]
        choices = [[part for item in items for part in item.parts(code)] for items in owned]
        if not any(choices):
            self.warn(code, f"({self.form} {self.regions}) needs (regions ...) that belong to the players")
        return choices

    def targets(self, code: Code, view: SiteView, player: Value) -> ir.Targets:
        choices = self.choices(code)
        choice = code.owner(player) if isinstance(self.regions, Role) else as_value(0)
        if max(map(len, choices)) > _MOST_REGIONS:
            raise self.unsupported(f"connecting more than {_MOST_REGIONS} regions")
        fixed_bits = [0] * (len(choices) * view.size)
        changing: list[tuple[int, int, Sites]] = []
        for index, regions in enumerate(choices):
            for bit, region in enumerate(regions):
                if not isinstance(region, FixedSites):
                    changing.append((index, bit, region))
                    continue
                for site in region.members:
                    if site < view.size:
                        fixed_bits[index * view.size + site] |= 1 << bit
        return ir.Targets(view, choice, code.table(map(len, choices))[choice], fixed_bits, changing)

    def goals(self, say: Narrator) -> str:
        """The English of the regions that a chain must touch."""
        amount = "all" if self.number is None else f"at least {say.number(self.number)}"
        if isinstance(self.regions, tuple):
            regions = series(
                say.any(region) if is_description(say.region(region)) else say(region)
                for region in self.regions
            )
            return regions if self.number is None else f"{amount} of these: {regions}"
        if isinstance(self.regions, Role):
            return f"{amount} of {say.whose(self.regions)} regions"
        parts, cornerless = self.regions.regions(say.facts.setup.board), self.regions is Family.SidesNoCorners
        if self.regions is Family.Corners:
            say.define("the corners", say.listing(site for part in parts for site in part))
        elif self.regions in _SIDES:
            say.define(f"the sides{' without corners' * cornerless}", "; ".join(map(say.listing, parts)))
            if self.number is None:
                return "sixteen sides of the board (which cannot happen)"
        family = "sides (corners do not count)" if cornerless else say(self.regions)
        return f"{amount} of the board's {family}"


@ludeme("is Connected", WinTag.CONNECTION)
class IsConnected(ChainTest):
    """The chain of one player's pieces through the last move touches `number` of the regions, or all of them.

    With a role, the regions are that player's, and the chain must be theirs too.
    """

    weight = 2
    idioms = ("(is Connected Mover)", "(is Connected 3 Sides)", "(is Connected 2 Corners)")

    def emit(self, code: Code) -> Value:
        view, connected = code.on(self.kind), code.flag(0)
        origin = site_or_last_to(code, self.at)
        owner = code.let(view.who(origin))
        with code.when(view.on_board(origin) & (owner != 0)):
            player = code.let(player_number(code, self.regions) if isinstance(self.regions, Role) else owner)
            origin, targets = view.narrow(origin), self.targets(code, view, player)
            total = targets.total
            if self.regions in _SIDES:
                # Ludii has a side for each point of the compass, most of them empty.
                total = as_value(len(Compass))
                if self.number is None:
                    self.warn(code, f"(is Connected {self.regions}) never holds: say how many sides")
            needed = number_or(code, self.number, total)
            with code.when((owner == player) & (needed > 0)):
                connected.set(
                    ir.Joins(linkage(code, view, self.direction), origin, owner, targets, needed)(code)
                )
            with code.otherwise():
                touched = code.let(targets.touches(origin))
                # Asked for no regions, Ludii says yes unless the site is in the last one.
                with code.when((needed == 0) & (total > 0)):
                    connected.set(~touched.bit(total - 1))
                connected.set(connected | (touched.bit_count() >= needed) & (needed > 0))
        return code.let(connected)

    def in_english(self, say: Narrator) -> str:
        say.define("chain", f"pieces of one player that are joined up by steps to adjacent {say.noun}s")
        pieces = plural(say.owned(inflected("piece"), self.regions)) if isinstance(self.regions, Role) else ""
        joined_ = "" if say.is_adjacent(self.direction) else f", joined {say.ways(self.direction)},"
        chain = f"a chain{f' of {pieces}' if pieces else ''}{joined_}"
        return (
            f"{say.subject(self.at)} {say.yes('is', 'is not')} part of {chain} that touches {self.goals(say)}"
        )


@ludeme("is Blocked", WinTag.BLOCKING)
class IsBlocked(ChainTest):
    """No chain of empty sites and the player's pieces leads from the first region to `number` regions, or all.

    The player is the one whose regions they are, or else the mover.
    """

    weight = 0.2
    idioms = (("(is Blocked Next)", Feature.PLAYER_REGIONS),)
    unspoken = ("at",)

    @property
    def _who(self) -> Role:
        return self.regions if isinstance(self.regions, Role) else Role.Mover

    def emit(self, code: Code) -> Value:
        if self.at is not None:
            self.warn(code, "(is Blocked ...) makes no use of its `at`")
        if self.regions in _SIDES:
            # Ludii starts from whichever side Java's hashing puts first, which varies from run to run.
            raise self.unsupported(f"{self.regions}, in place of a list of regions,")
        view, blocked = code.on(self.kind), code.flag(0)
        player = code.let(player_number(code, self._who))
        targets = self.targets(code, view, player)
        touches, total = targets.touches, targets.total
        code.quirk_if(total == 0, "Ludii fails on (is Blocked ...) with no regions")
        needed, chain = number_or(code, self.number, total), Flood(view)

        def is_usable(site: Value) -> Value:
            return (view.who(site) == player) | (view.what(site) == 0)

        with code.block() as open_:
            with code.range(view.size) as first, code.when(touches(first).bit(0)):
                open_.go_if(needed == 1)
                chain.clear()
                chain.add(first, when=is_usable(first))
                touched = code.variable(1)
                with chain.each() as site:
                    touched.set(touched | touches(site) * (site != first))
                    open_.go_if((touched.bit_count() >= needed) & (needed > 0))
                    with directions_from(code, self.direction, view, site).steps(site).each() as neighbour:
                        chain.add(neighbour, when=is_usable(neighbour))
            blocked.set(1)
        return code.let(blocked)

    def in_english(self, say: Narrator) -> str:
        pieces = plural(say.owned(inflected("piece"), self._who))
        path = f"{say.yes('no', 'some')} path{say.along(self.direction)} over empty {say.noun}s and {pieces}"
        return f"{path} joins {self.goals(say)}"
