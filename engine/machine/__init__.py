"""The game machine: what every compiled game has, whatever its rules.

Nearly every function here runs once, at compile time, and writes code. The names that most rules need are exported
from here. Each part imports only those that are listed after it.

- `program` makes a module of a game's rules. Start there.
- `history` remembers earlier moves and positions.
- `pieces` has the actions that put pieces down, move them and take them off.
- `play` generates moves, plays them and ranks the players.
- `geometry` has directions, lines, groups and tracks, and `sites` has sets of sites.
- `core` is the code generator that all those write with, and `state` lays a position out in memory.
"""

from engine.machine.core import WORD, CodeGen, SiteView, action, assign, chance_below, owner_of
from engine.machine.core.lists import NumberList, row_contains, row_count
from engine.machine.geometry.direction_tables import DirectionTable
from engine.machine.geometry.flood import Flood
from engine.machine.pieces.quirks import Landing
from engine.machine.play import legal, record, results, teams
from engine.machine.play.moves import (
    Candidates,
    Generator,
    MoveDraft,
    Sink,
    StoredMove,
    flagging,
    perform,
    set_aside,
)
from engine.machine.play.turn import note_setup
from engine.machine.sites import FixedSites, OneSite, Sites, SiteSet, bitboards, indexed_sites, one_site
from engine.machine.state import MAX_PLAYERS, NEUTRAL, OFF, Event, Field, FieldShape, Setup, Trait, memory_map
