"""Boards and games put together from stock phrases, for those who bring no seeds."""

from __future__ import annotations

from hypothesis import strategies as st

from ludemes.syntax import Tree, parse

_SIDES, _RADII = st.integers(4, 7), st.integers(3, 4)
_TILINGS = st.sampled_from(["T3464", "T488", "T3636", "T33344", "T33434"])
_ENEMY = "(is Enemy (who at:(to)))"
_FLANKING = """(then (custodial (from (last To))
    (between if:(is Enemy (who at:(between))) (apply (remove (between))))
    (to if:(is Friend (who at:(to))))))"""
_PIECE_MOVES = (
    "(move Step (to if:(is Empty (to))))",
    f"(move Step (to if:(not (is Friend (who at:(to)))) (apply if:{_ENEMY} (remove (to)))))",
    f"(move Slide Orthogonal {_FLANKING})",
    """(or (move Step (to if:(is Empty (to))))
        (move Hop (between if:(is Enemy (who at:(between))) (apply (remove (between)))) (to if:(is Empty (to)))))""",
)
_PLACEMENTS = (
    "(move Add (to (sites Empty)))",
    f"(move Add (to (sites Empty)) {_FLANKING})",
    "(move Add (to (difference (sites Empty) (sites Around (last To)))))",
)
_ENDS = (
    "(if (is Line 3) (result Mover {}))",
    "(if (is Line 2 Orthogonal exact:True) (result Mover {}))",
    "(if (is In (last To) (sites Centre)) (result Mover {}))",
    "(if (> (count Pieces Mover) (+ 2 (count Pieces Next))) (result Mover {}))",
    "(if (is Connected 2 Sides) (result Mover {}))",
)
_LAST_END = "(if (no Moves Next) (result Mover {}))"
_RESULTS = st.sampled_from(["Win", "Loss", "Draw"])


def boards() -> st.SearchStrategy[str]:
    """Draws a small board.

    Returns:
        A strategy for text such as `(board (hex 3) use:Vertex)`, for `load_board` or a game's equipment.

    Examples:
        >>> from hypothesis import find
        >>> from ludemes import testing
        >>> find(testing.boards(), bool)
        '(board (square 4))'
    """
    graphs = st.one_of(
        _written("(square {})", _SIDES),
        _written("(rectangle {} {})", _SIDES, _SIDES),
        _written("(hex {})", _RADII),
        _written("(hex {} {})", st.sampled_from(["Diamond", "Triangle"]), _SIDES),
        _written("(tri {})", _SIDES),
        _written("(tiling {} 2)", _TILINGS),
        _written("(dual (tiling {} 3))", _TILINGS),
        _written("(rotate {} (square {}))", st.sampled_from([45, 90]), _SIDES),
    )
    return _written("(board {}{})", graphs, st.sampled_from(["", " use:Vertex"]))


@st.composite
def composed_games(draw: st.DrawFn) -> Tree:
    """Two players place pieces, or move them."""
    board, moves, start = draw(boards()), "", ""
    if draw(st.booleans()):
        moves, play = draw(st.sampled_from(_PIECE_MOVES)), "(forEach Piece)"
        start = '(start {(place "Disc1" (sites Bottom)) (place "Disc2" (sites Top))})'
    else:
        play = draw(st.sampled_from(_PLACEMENTS))
    ends = [*draw(st.lists(st.sampled_from(_ENDS), max_size=2, unique=True)), _LAST_END]
    end = " ".join(each.format(draw(_RESULTS)) for each in ends)
    return parse(
        f"""(game "Composed" (players 2) (equipment {{{board} (piece "Disc" Each {moves})}})
            (rules {start} (play {play}) (end {{{end}}})))"""
    )


def _written(template: str, *parts: st.SearchStrategy[object]) -> st.SearchStrategy[str]:
    return st.tuples(*parts).map(lambda chosen: template.format(*chosen))
