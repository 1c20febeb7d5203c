"""Boards as graphs of vertices, edges and cells. Nothing here writes WebAssembly.

- Making one: `generators` give a `plan` of a `graph`, and `operators` change it. They cut shapes with a `polygon`.
  `cell_finding` joins points into edges and cells, and minds `crossings`.
- Asking it: a `board` is a `topology`, which answers every question, from a `mesh` of what touches what.
  `relations` lead to `steps` and `radials`, and the `boundary` with its `corners` to `regions`.
  `coordinates` (or those of the `lowest_layer`) and `phases` name sites. `symmetries` lay it on itself.
- Joined sides: `wrapping` says which meet, and `wrapped_paths` cross them.
- `tracks` are routes over a board, and `drawing` makes an empty board's picture.
- Shared: the words in `directions`, turning in `compass`, points in `plane`, angles by `arctangent`, and size
  limits in `errors`.
"""

from engine.board.board import Board
from engine.board.directions import Compass, Direction, Relation, Relative, SiteKind, Turn
from engine.board.errors import BoardError
from engine.board.radials import Radial
from engine.board.symmetries import Symmetry, symmetries
from engine.board.topology import graph_of

__all__ = [
    "Board",
    "BoardError",
    "Compass",
    "Direction",
    "Radial",
    "Relation",
    "Relative",
    "SiteKind",
    "Symmetry",
    "Turn",
    "graph_of",
    "symmetries",
]
