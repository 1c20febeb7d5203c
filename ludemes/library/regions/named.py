"""Regions that the equipment names, and hands."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from engine.machine import FixedSites, Sites, SiteSet, indexed_sites
from engine.machine.sites import algebra
from ludemes.catalogue.declaration import Feature, Fixed, Interest, ludeme
from ludemes.english.narrator import Narrator
from ludemes.errors import did_you_mean
from ludemes.library.base import IgnoresKind, Kind, Region, RegionName
from ludemes.library.code import Code, code_of
from ludemes.library.equipment.regions import NamedRegions, regions_of
from ludemes.library.labels import site_labelled
from ludemes.library.roles import Player, Role, player_number


@ludeme("sites")
class SitesOfPlayer(IgnoresKind, Region):
    """All of a player's regions, or those with this in their name. The kind of site makes no difference."""

    who: Annotated[Player | Role, Interest(0.3)]
    kind: Kind = None
    name: Fixed[RegionName | None] = None

    wants = (Feature.PLAYER_REGIONS,)
    weight = 0

    def in_english(self, say: Narrator) -> str:
        return say.fill(self, "{who:whose} [{name:quoted} ]") + say.own_region(self.name)

    def sites_to_test(self, code: Code) -> Sites:
        """Here alone Ludii works the regions out afresh."""
        return self.sites(code, as_now=True)

    def sites(self, code: Code, as_now: bool = False) -> Sites:
        owned = [
            [item for item in regions_of(code, owner) if (self.name or "") in item.full_name]
            for owner in range(code.setup.shared + 1)
        ]
        if not any(owned):
            self.warn(code, "this (sites ...) needs (regions ...) that belong to the players")
        player = code.let(player_number(code, self.who))
        if player.constant is not None:
            items = owned[player.constant] if 0 <= player.constant < len(owned) else []
            return _all_parts(code, items, as_now)
        with code.aside():
            choices = [_all_parts(code, items, as_now) for items in owned]
        fixed = [sites.members for sites in choices if isinstance(sites, FixedSites)]
        if len(fixed) == len(choices):
            return indexed_sites(code, fixed, player)
        members = SiteSet(code)

        def add(items: Sequence[NamedRegions]) -> None:
            members.add_all(_all_parts(code, items, as_now))

        code.switch(player, {owner: partial(add, items) for owner, items in enumerate(owned) if items})
        return members


@ludeme("sites")
class SitesByName(Region):
    """The regions with this name. Where there is none, the site with this label."""

    kind: Kind = None
    name: RegionName

    def sites(self, code: Code) -> Sites:
        named = [item for item in code.symbols.of_type(NamedRegions) if item.full_name == self.name]
        if named:
            return _all_parts(code, named)
        site = site_labelled(code.on(self.kind).board, self.name)
        if site is None:
            hint = did_you_mean(self.name, (item.full_name for item in code.symbols.of_type(NamedRegions)))
            self.warn(code, f'there is no region called "{self.name}"' + (f": {hint}" if hint else ""))
        return FixedSites(code, [] if site is None else [site])

    def in_english(self, say: Narrator) -> str:
        if any(item.full_name == self.name for item in code_of(say).symbols.of_type(NamedRegions)):
            return f"the {say.quoted(self.name)} region"
        return say.fixed(say.facts.members(self) or ())


@ludeme("sites Hand")
class SitesOfHand(IgnoresKind, Region):
    """The sites of a player's hand. For `Shared`, as in Ludii, those of the first hand.

    The kind of site makes no difference.
    """

    kind: Kind = None
    who: Fixed[Player | Role | None] = None

    wants = (Feature.HANDS,)
    weight = 0
    english = "{who:whose|nobody's} hand"

    def sites(self, code: Code) -> Sites:
        hands = code.setup.hands
        if not hands:
            self.warn(code, "(sites Hand ...) needs a (hand ...) in the equipment")
        if self.who is None:
            self.warn(code, "(sites Hand) names no player, so it has no sites")
            return FixedSites(code, ())
        if self.who is Role.Shared:
            return FixedSites(code, hands[0].sites if hands else ())
        owned = [
            next((hand.sites for hand in hands if hand.owner == owner > 0), range(0))
            for owner in range(code.setup.shared + 1)
        ]
        return indexed_sites(code, owned, player_number(code, self.who))


def _all_parts(code: Code, items: Sequence[NamedRegions], as_now: bool = False) -> Sites:
    return algebra.union(code, [part for item in items for part in item.parts(code, as_now)])
