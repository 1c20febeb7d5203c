"""Four ways to tell someone how a knight moves. "Nearest" counts steps between cells that touch.

1. Two cells straight on, then one to the side.
2. To the nearest cell of another colour that does not touch its own.
3. To the nearest cell that is on none of its orthogonal or diagonal lines.
4. To the nearest cell of another colour that is on none of its orthogonal lines.

On squares these are one ludeme in four wordings. On hexagons the second becomes a short diagonal step, and on
triangles no two agree. The idea that a ludeme is a part of a game that can be moved, and that changes how it
plays, is Cameron Browne's (Everything's a Ludeme, 2021).
"""

from itertools import combinations
from pathlib import Path

import ludemes

OTHER_COLOUR = "(difference (sites Board) (sites Phase (phase of:(from))))"
ORTHOGONAL = "(sites Direction from:(from) Orthogonal included:True)"
DIAGONAL = "(sites Direction from:(from) Diagonal)"


def nearest(cells):
    least = f"(min (results from:(from) to:{cells} (count Steps (from) (to))))"
    return f"(move (from) (to (forEach {cells} if:(= (count Steps (from) (site)) {least}))))"


KNIGHTS = {
    1: "(move Leap {{F F L F} {F F R F}} (to if:(is Empty (to))))",
    2: nearest(f"(difference {OTHER_COLOUR} (sites Around (from)))"),
    3: nearest(f"(difference (sites Board) (union {ORTHOGONAL} {DIAGONAL}))"),
    4: nearest(f"(difference {OTHER_COLOUR} {ORTHOGONAL})"),
}


def alike_on(board):
    for number, move in KNIGHTS.items():
        Path(f"knight{number}.lud").write_text(f"""
            (game "Knight" (players 1)
                (equipment {{(board {board}) (piece "Knight" P1 {move})}})
                (rules (start (place "Knight" (centrePoint))) (play (forEach Piece))
                    (end (if (= (count Moves) 3) (result P1 Win)))))""")
    pairs = combinations(KNIGHTS, 2)
    return [(a, b) for a, b in pairs if not ludemes.contrast(f"knight{a}.lud", f"knight{b}.lud", budget=150)]


assert alike_on("(square 8)") == [(1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)]
assert alike_on("(hex 5)") == [(1, 3), (1, 4), (3, 4)]
assert alike_on("(tri 8)") == []
