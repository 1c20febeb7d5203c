"""Sets of sites as the compiler sees them. Most are never stored: they become a table, a test or a bitboard."""

from engine.machine.sites.fixed import FixedSites, indexed_sites
from engine.machine.sites.general import BitSites, FilteredSites, NumberedBits, Sites, SiteSet
from engine.machine.sites.special import EmptySites, JoinedSites, OneSite, one_site

__all__ = [
    "BitSites",
    "EmptySites",
    "FilteredSites",
    "FixedSites",
    "JoinedSites",
    "NumberedBits",
    "OneSite",
    "SiteSet",
    "Sites",
    "indexed_sites",
    "one_site",
]
