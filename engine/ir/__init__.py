"""The intermediate representation that rules are lowered to. Each node has one general way to write its code.

- `node` has what all nodes share, and `trace` records them for people to read.
- `values` has numbers and conditions, and `regions` sets of sites. `lines` and `groups` find patterns of pieces.
- `moves` has lists, branches and loops of moves, `pieces` the loop over pieces, and `lookahead` moves that try others.
- `paths` has steps, hops and slides, `captures` finds pieces that are shut in, and `sowing` sows.
- `questions` has what is asked of some moves: whether there is any, or one at random.
"""

from engine.ir.captures import Enclosed, Flanked, leading_run
from engine.ir.groups import (
    FIRST_OF_GROUP,
    GroupCount,
    GroupSizes,
    Joins,
    Liberties,
    Linkage,
    Pockets,
    Targets,
)
from engine.ir.lines import InLine, InSpace
from engine.ir.lookahead import After, Allowed, Frozen, Greatest, Joined, Lending, Product, offer_afterwards
from engine.ir.moves import (
    Amend,
    AtSite,
    Branch,
    Concat,
    First,
    ForNumbers,
    ForSites,
    ForTargets,
    Generate,
    Let,
    Loop,
    Moves,
    Roll,
    Scope,
    Span,
    When,
    Wrap,
    amend,
    offer,
    when,
)
from engine.ir.node import Bounds, Compiler, Effects, Expr, Node, Passes, Primitive, Region, Source
from engine.ir.paths import (
    OUTER_FROM,
    EitherWay,
    Ends,
    Headings,
    Hops,
    Leaps,
    Leaving,
    ShortMoves,
    Slides,
    Steps,
    Ways,
)
from engine.ir.pieces import ForPieces, OccupiedSites, Order, PieceCount, Placed
from engine.ir.questions import THREATENED, Draw, HasMove, Perform, Some, SomeOnto
from engine.ir.regions import Along, Around, Expanded, Where
from engine.ir.sowing import Sower, Sowing
from engine.ir.trace import Trace
from engine.ir.values import (
    All,
    Choose,
    Compare,
    Either,
    Holds,
    IsEmpty,
    Not,
    Read,
    Register,
    Side,
    Within,
    constant,
    formula,
    holds_at,
)
