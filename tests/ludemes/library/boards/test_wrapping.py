import pytest

import ludemes
from engine.board import BoardError
from tests.playing import Position, labels, load, region, truth

SHAPES = [
    *(
        f"{surface} {graph}"
        for surface in ("Cylinder", "Torus", "Projective")
        for graph in ("(square 3)", "(rectangle 4 6)")
    ),
    "Torus (square Limping 4)",
    "Cylinder (hex Diamond 4)",
    "Torus (hex Diamond 3)",
    "Torus (hex 2)",
    "Torus (hex 3)",
]
SLIDER = '(piece "Disc" Each (move Slide {}))'


def wrapped(shape, use="Cell"):
    return ludemes.load_board(f"(board (wrap {shape}) use:{use})")


def named(board, sites):
    return " ".join(map(board.label, sites))


@pytest.mark.parametrize("use", ["Cell", "Vertex"])
@pytest.mark.parametrize("shape", SHAPES)
def test_steps_are_mutual_and_radials_never_return(shape, use):
    board = wrapped(shape, use)
    for site in range(len(board)):
        for relation in ("Orthogonal", "Diagonal"):
            assert all(site in board.steps(other, relation) for other in board.steps(site, relation))
        for radial in board.radials(site, "All"):
            assert radial
            assert len({site, *radial}) == len(radial) + 1


@pytest.mark.parametrize(
    ("shape", "use", "sites", "neighbours"),
    [
        ("(square 5)", "Cell", 25, 4),
        ("(square 5)", "Vertex", 25, 4),
        ("(hex 3)", "Cell", 19, 6),
        ("(hex 3)", "Vertex", 54, 3),
        ("(hex Diamond 4)", "Cell", 16, 6),
        ("(hex Diamond 4)", "Vertex", 32, 3),
    ],
)
def test_every_site_of_a_torus_is_alike(shape, use, sites, neighbours):
    board = wrapped(f"Torus {shape}", use)
    assert len(board) == len(board.region("Inner")) == sites
    assert {len(board.steps(site, "Orthogonal")) for site in range(sites)} == {neighbours}
    assert len({tuple(sorted(row)) for row in board.distances("Orthogonal").tolist()}) == 1
    assert board.region("Outer") == board.region("Corners") == ()


def test_a_cylinder_keeps_two_sides():
    board = wrapped("Cylinder (square 4)")
    assert {side: named(board, sites) for side, sites in board.sides().items()} == {
        "N": "A4 B4 C4 D4",
        "S": "A1 B1 C1 D1",
    }
    assert board.region("Inner") == tuple(range(4, 12))
    assert board.distances("Orthogonal")[0, [3, 12]].tolist() == [1, 3]
    assert board.incident(0, "Cell") == (1, 3, 4)
    assert list(wrapped("Cylinder (hex Diamond 4)").sides()) == ["SE", "NW"]


def test_a_projective_join_mirrors_radials_and_walks():
    board = wrapped("Projective (square 5)")
    (radial,) = board.radials(board.site_at("D2"), "E")
    assert named(board, radial) == "E2 A4 B4 C4 D4 E4 A2 B2 C2"
    assert named(board, board.radials(board.site_at("E1"), "NE")[0][:2]) == "A4 B3"
    assert board.label(board.walk(board.site_at("E2"), "FFLF", "E")) == "B3"
    assert board.label(board.walk(board.site_at("B5"), "FRF", "N")) == "C1"
    torus = wrapped("Torus (square 5)")
    assert torus.label(torus.walk(torus.site_at("E2"), "FFLF", "E")) == "B3"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("surface", "moves", "wins"),
    [
        ("Torus", "E1 B3 F1 D3 A1 B5 B1", True),
        ("Torus", "E5 B3 F6 D3 A1 B5 B2", True),
        ("Cylinder", "E1 B3 F1 D3 A1 B5 B1", True),
        ("Cylinder", "A5 B3 A6 D3 A1 B5 A2", False),
        ("Projective", "E2 B3 F2 D3 A5 D5 B5", True),
        ("Projective", "E2 B3 F2 D3 A2 D5 B2", False),
    ],
)
@pytest.mark.parametrize("use", ["Cell", "Vertex"])
def test_a_line_wins_across_the_seam(surface, moves, wins, use):
    board = f"(board (wrap {surface} (square 6)) use:{use})"
    position = Position(board=board, end="(if (is Line 4 All) (result Mover Win))").play(moves)
    assert position.ranks == ((1, 2) if wins else None)


@pytest.mark.parametrize(
    ("line", "placed", "holds"),
    [
        ("4 {}", "A1 B1 C1 D1", True),
        ("4 {} exact:True", "A1 B1 C1 D1", True),
        ("5 {}", "A1 B1 C1 D1", False),
        ("3 {} exact:True", "A1 B1 D1", True),
        ("2 {} contiguous:False", "A1 C1", True),
        ("3 {} contiguous:False", "A1 C1", False),
    ],
)
def test_a_ring_counts_each_site_once(line, placed, holds):
    condition = f"(is Line {line.format('through:0')})"
    assert truth(condition, board="(wrap Torus (square 4))", Disc1=placed) is holds


def targets(position):
    return sorted(position.label(move.target) for move in position.state.moves())


def test_a_slide_reaches_each_site_once_by_either_way_round():
    parts = {"board": "(wrap Cylinder (square 5))", "equipment": SLIDER.format("(directions {E W})")}
    assert targets(Position("(forEach Piece)", Disc1="B1", **parts)) == ["A1", "C1", "D1", "E1"]
    assert targets(Position("(forEach Piece)", Disc1="B1", Disc2="C1", **parts)) == ["A1", "D1", "E1"]


def test_routes_that_leave_different_trails_are_different_moves():
    slide = SLIDER.format('(directions {E W}) (between trail:(id "Disc1"))')
    position = Position("(forEach Piece)", board="(wrap Cylinder (square 3))", equipment=slide, Disc1="A1")
    assert targets(position) == ["B1", "B1", "C1", "C1"]


def test_hops_and_shots_are_offered_once():
    board = "(wrap Cylinder (square 4))"
    hop = "(move Hop (from 0) (between if:(is Occupied (between))) (to if:(is Empty (to))))"
    assert targets(Position(hop, board=board, Disc1="A1 B1 D1")) == ["C1"]
    shots = targets(Position('(move Shoot (piece "Disc1") (from 0) Orthogonal)', board=board))
    assert shots == ["A2", "A3", "A4", "B1", "C1", "D1"]


def test_sites_around_cross_the_seam():
    assert region("(sites Around 0 Orthogonal)", board="(wrap Torus (square 5))") == labels("B1 E1 A2 A5")


@pytest.mark.parametrize(
    ("board", "complaint"),
    [
        ("(wrap Torus (tri 4))", "cannot be joined"),
        ("(wrap Torus (square Diamond 4))", "cannot be joined"),
        ("(wrap Torus (square 4 diagonals:Solid))", "cannot be joined"),
        ("(wrap Projective (hex Diamond 4))", "cannot be Projective"),
        ("(wrap Cylinder (hex 4))", "cannot be wrapped as Cylinder"),
        ("(wrap Torus (square 2))", "too short"),
        ("(wrap Torus (square 40))", "limit of 1,000"),
        ("(wrap Torus (square 4)) use:Edge", "its edges"),
        ("(rotate 45 (wrap Torus (square 4)))", "cannot work on"),
    ],
)
def test_what_cannot_wrap_is_refused(board, complaint):
    with pytest.raises(ludemes.LudemeError, match=complaint):
        ludemes.load_board(f"(board {board})")


def test_questions_without_an_answer_are_refused():
    with pytest.raises(BoardError, match="wraps its Cell sites"):
        wrapped("Torus (square 4)").view("Vertex").steps(0, "N")
    with pytest.raises(ludemes.LudemeError, match="no rim"):
        load(board="(wrap Torus (hex 3))", end="(if (is Loop) (result Mover Win))")
