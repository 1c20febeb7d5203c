"""Draws the gallery of boards: python docs/gallery/draw.py"""

import re
from html import escape
from pathlib import Path

import ludemes

FOLDER = Path(__file__).parent
COLUMNS = 3
CROSS = "(poly {{3 0} {3 6} {0 6} {0 9} {3 9} {3 13} {6 13} {6 9} {10 9} {10 6} {6 6} {6 0}})"
TILINGS = {"T488": 3, "T4612": 2, "T3464": 2, "T3636": 3, "T31212": 2, "T33336": 2, "T33344": 3, "T33434": 3}


def on(kind, graph):
    return f"(board {graph} use:{kind})"


SECTIONS = {
    "Kinds of site": [
        ("(square 4)", {"labels": True}),
        (on("Vertex", "(square 4)"), {"labels": True}),
        (on("Edge", "(square 4)"), {"indices": True}),
    ],
    "Squares": [
        "(rectangle 3 5)",
        "(square Limping 3)",
        "(square Diamond 3)",
        *(
            on("Vertex", f"(square 5 diagonals:{diagonals})")
            for diagonals in ("Alternating", "Solid", "SolidNoSplit", "Concentric", "Radiating")
        ),
        on("Vertex", "(square 3 pyramidal:True)"),
    ],
    "Hexagons": [
        "(hex 3)",
        "(hex 2 4)",
        *(f"(hex {shape})" for shape in ("Limping 3", "Triangle 5", "Diamond 4", "Prism 3 4")),
        *(f"(hex {shape})" for shape in ("Square 5", "Rectangle 3 5", "Star 2")),
    ],
    "Triangles": [
        "(tri 5)",
        *(f"(tri {shape})" for shape in ("Hexagon 3", "Limping 2", "Diamond 4", "Prism 3 4")),
        *(f"(tri {shape})" for shape in ("Square 4", "Rectangle 3 5", "Star 2")),
        "(tri {4 3 4 3})",
    ],
    "Semi-regular tilings": [
        *(f"(tiling {name} {size})" for name, size in TILINGS.items()),
        "(tiling T333333_33434 2)",
    ],
    "Other tilings": [
        "(brick 4)",
        "(brick Diamond 3)",
        "(brick Spiral 4)",
        "(celtic 3 4)",
        f"(celtic {CROSS})",
        "(quadhex 4)",
        "(quadhex 4 thirds:True)",
        on("Vertex", "(concentric Square rings:3)"),
        on("Vertex", "(concentric Hexagon rings:3 joinMidpoints:False joinCorners:True)"),
        "(concentric {1 4 8} stagger:True)",
        on("Vertex", "(concentric {1 8 8})"),
        "(concentric Target rings:3)",
    ],
    "Shapes and traditional boards": [
        on("Vertex", "(regular 5)"),
        on("Vertex", "(regular Star 5)"),
        on("Vertex", "(wedge 4)"),
        on("Vertex", "(spiral turns:5 sites:88)"),
        "(repeat 3 3 step:{{2 0} {1 2}} (poly {{0 0} {0 1} {1 2} {2 1} {2 0} {1 -1}}))",
        on("Vertex", "(graph vertices:{{0 0} {2 0} {1 1} {1 2}} edges:{{0 1} {0 2} {1 2} {2 3}})"),
        "(square (poly {{0 0} {0 4} {2 4} {2 2} {5 2} {5 0}}))",
        "(mancalaBoard 2 6)",
        "(surakartaBoard (square 6))",
    ],
    "Operators": [
        on("Vertex", "(add (square 3) edges:{{0 4} {4 8}})"),
        "(clip (square 6) (poly {{2.5 2.5} {2.5 7} {7 7} {7 2.5}}))",
        on("Vertex", "(complete (regular 6))"),
        "(dual (tiling T3464 2))",
        "(dual (tiling T33434 3))",
        "(hole (square 6) (poly {{1.5 1.5} {1.5 4.5} {4.5 4.5} {4.5 1.5}}))",
        on("Vertex", "(intersect (square 5) (rectangle 3 7))"),
        "(keep (hex 5) (poly {{-4 2} {-4 10} {8 10} {8 2}}))",
        on("Vertex", "(layers 3 (square 3))"),
        "(makeFaces (graph vertices:{{0 0} {2 0} {1 1} {1 2}} edges:{{0 1} {0 2} {1 2} {2 3} {0 3} {1 3}}))",
        "(merge (shift 0 2 (rectangle 2 6)) (shift 2 0 (rectangle 6 2)))",
        ("(recoordinate (rotate 90 (rectangle 3 4)))", {"labels": True}),
        "(remove (square 4) cells:{0 3 12 15})",
        ("(renumber (rotate 90 (rectangle 3 4)))", {"indices": True}),
        "(rotate 45 (square 4))",
        "(scale 1.5 1 (square 4))",
        "(union (square 3) (shift 4 1 (square 2)))",
        "(skew 0.5 (square 4))",
        on("Vertex", "(splitCrossings (regular Star 5))"),
        "(subdivide (tiling T3464 2) min:6)",
        on("Vertex", "(trim (dual (tri 5)))"),
    ],
    "Radials": [
        ("(hex 4)", {"radials": 18, "direction": "Diagonal"}),
        ("(tri Hexagon 3)", {"radials": 18, "direction": "All"}),
        (on("Vertex", "(concentric {1 8 8 8})"), {"radials": 10, "direction": "Rotational"}),
    ],
    "Wrap-around": [
        "(wrap Cylinder (square 5))",
        ("(wrap Torus (square 5))", {"radials": 16, "direction": "NE"}),
        (on("Vertex", "(wrap Projective (square 5))"), {"radials": 8, "direction": "E"}),
        "(wrap Cylinder (hex Diamond 4))",
        on("Vertex", "(wrap Torus (hex Diamond 4))"),
        "(wrap Torus (hex 3))",
    ],
}


def caption(expression, options):
    flags = (f"--{name}" if value is True else f"--{name} {value}" for name, value in options.items())
    return " ".join([expression, *flags])


def entries(heading):
    """Each picture's file name, expression and options."""
    for entry in SECTIONS[heading]:
        expression, options = (entry, {}) if isinstance(entry, str) else entry
        words = re.findall(r"[a-z0-9]+", expression.lower().removeprefix("(board").replace("use:", ""))
        yield f"{'-'.join([*words[:5], *options])}.svg", expression, options


def pictures():
    """The text of each picture, by its path."""
    drawn = {}
    for heading in SECTIONS:
        for name, expression, options in entries(heading):
            if FOLDER / name in drawn:
                raise ValueError(f"two pictures would be called {name}")
            drawn[FOLDER / name] = ludemes.load_board(expression).to_svg(**options) + "\n"
    return drawn


def page():
    """The gallery as Markdown, for a page in docs/reference."""
    parts = []
    for heading in SECTIONS:
        cells = [
            f'<img src="../gallery/{name}" width="200" alt="{escape(expression)}"><br>`{caption(expression, options)}`'
            for name, expression, options in entries(heading)
        ]
        rows = [cells[start : start + COLUMNS] for start in range(0, len(cells), COLUMNS)]
        table = [[""] * COLUMNS, [":-:"] * COLUMNS, *rows]
        parts += [f"## {heading}\n", "".join(f"| {' | '.join(row)} |\n" for row in table)]
    return "\n".join(parts)


if __name__ == "__main__":
    wanted = pictures()
    for old in FOLDER.glob("*.svg"):
        old.unlink()
    for path, text in wanted.items():
        path.write_text(text, encoding="utf-8")
