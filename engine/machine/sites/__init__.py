"""Sets of sites as the compiler sees them. Most are never stored: they become a table, a test or a bitboard.

`general` has what every set can do, `fixed` those that are known at compile time, and `special` some with shortcuts.
They are read off the state as `bitboards`, or kept up in `piece_lists`. `algebra` combines them.
"""

from engine.machine.sites.fixed import FixedSites, indexed_sites
from engine.machine.sites.general import BitSites, FilteredSites, NumberedBits, Sites, SiteSet
from engine.machine.sites.special import EmptySites, JoinedSites, OneSite, one_site
