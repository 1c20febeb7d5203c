"""The board that callers hold."""

from __future__ import annotations

from engine.board.topology import Topology


class Board(Topology):
    """The sites of one kind in a graph, numbered from 0, and all that follows from their geometry.

    Get one from `ludemes.load_board` or `Game.board`. A board never changes, and works each answer out when first
    asked. Directions, relations and kinds are plain words, or members of the enums in `engine.board`.

    Attributes:
        kind: The `SiteKind` that is played on. `len(board)` is the number of such sites.

    Examples:
        >>> import ludemes
        >>> board = ludemes.load_board("(square 8)")
        >>> board.steps(board.site_at("E4"), "Orthogonal")
        (36, 29, 20, 27)
        >>> board.region("Corners")
        (0, 7, 56, 63)
    """

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def to_svg(
        self,
        *,
        labels: bool = False,
        indices: bool = False,
        radials: int | None = None,
        direction: str = "Adjacent",
    ) -> str:
        """Draws the empty board. Layers lie side by side, and the two ends of a step across a join match.

        Args:
            labels: Whether to write each site's label.
            indices: Whether to write each site's number.
            radials: A site whose radials to show.
            direction: The direction of those radials.

        Returns:
            An SVG document. Jupyter displays a board in this way by itself.

        Raises:
            BoardError: There is no such site or direction.
        """
        from engine.board.drawing.picture import draw_board  # Most programs never draw, and start sooner.

        return draw_board(self, labels, indices, radials, direction)
