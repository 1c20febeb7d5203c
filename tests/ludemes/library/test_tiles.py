import pytest

from ludemes import LudemeError
from tests.playing import Position, labels, load, region, truth, value

DOMINO = '(tile "Bar" Each {F})'
PATHS = """(tile "Cross" {(path from:0 to:2 colour:1) (path from:1 to:3 colour:2)})
    (tile "Bend" {(path from:0 to:1 colour:1) (path from:2 to:3 colour:2)})"""
PYRAMID = "(board (square 3 pyramidal:True) use:Vertex)"


def laid(*tiles):
    start = " ".join(f'(place "{name}" coord:"{at}" rotation:{2 * turns})' for name, at, turns in tiles)
    return {"equipment": PATHS, "start": start}


@pytest.mark.parametrize("hands", ["", "(hand Each)"])
def test_a_large_piece_needs_and_fills_all_its_cells(hands):
    play = "(move Add (piece (mover) state:0) (to (sites Empty)))"
    position = Position(play, board="(rectangle 1 5)", equipment=DOMINO + hands)
    assert position.moves == labels("A1 B1 C1 D1")
    assert position.play("B1").moves == {"D1"}


def test_a_large_piece_moves_over_its_own_cells_and_frees_them():
    play = "(if (is Mover P1) (move (from 0) (to (sites Empty))) (move Add (piece 3) (to (sites Empty))))"
    equipment, start = DOMINO + '(piece "Dot" Neutral)', '(place "Bar1" 0 state:1)'
    position = Position(play, board="(square 2)", equipment=equipment, start=start)
    assert position.moves == labels("A1-B1 A1-A2 A1-B2")
    assert position.play("A1-A2").moves == labels("A1 B1")


def test_the_cells_of_a_large_piece():
    parts = {
        "equipment": '(tile "L" Each {{F F R F} {F}}) (piece "Dot" Neutral)',
        "start": '(place "L2" 5 state:1)',
    }
    for sites in ("(sites LargePiece at:5)", '(sites Occupied by:P2 container:"Board")'):
        assert Position(f"(move Add (piece 3) (to {sites}))", **parts).targets == labels("A2 B2 C2 C1")
    play = "(move Add (piece 3) (to 24 (apply (set Score P1 (size LargePiece at:5)))))"
    assert Position(play, **parts).play("E5").scores[0] == 4


def test_a_bare_table_is_played_from_the_centre_outwards():
    position = Position("(move Add (to (sites Playable)))", board="(boardless Square 5)")
    assert position.moves == {"C3"}
    assert position.play("C3").moves == labels("B2 B3 B4 C2 C4 D2 D3 D4")


def test_on_a_board_only_the_centre_is_playable_at_first():
    position = Position("(move Add (to (sites Playable)))", board="(rectangle 1 7)", Disc2="A1")
    assert position.moves == {"D1"}
    assert position.play("D1").moves == labels("B1 C1 E1")


def test_a_vertex_is_flat_once_all_below_it_are_filled():
    flat = "(forEach (sites Empty) if:(is Flat (site)))"
    assert len(region(flat, board=PYRAMID)) == 9
    assert len(region(flat, board=PYRAMID, start='(place "Disc1" (sites Layer 0))')) == 4


def test_asking_for_a_layer_leaves_only_the_rows_of_the_base():
    assert value("(count Rows)", board=PYRAMID) == 5
    assert value("(- (count Rows) (layer of:0))", board=PYRAMID) == 3


@pytest.mark.parametrize(
    ("name", "turns", "fits"),
    [("Cross", 0, True), ("Cross", 1, False), ("Bend", 0, True), ("Bend", 2, False)],
)
def test_sides_match_by_colour(name, turns, fits):
    assert truth("(is SidesMatch)", **laid(("Cross", "B2", 0), (name, "C2", turns))) == fits


def test_a_path_reaches_the_cell_beyond_its_last_tile():
    parts = laid(("Cross", "C2", 0), ("Cross", "C3", 0), ("Cross", "C1", 0))
    assert [value(f"(pathExtent {colour})", **parts) for colour in (1, 2, 3)] == [3, 1, 0]


def test_four_bends_close_a_loop_of_one_colour():
    bends = [("Bend", "B2", 0), ("Bend", "B3", 1), ("Bend", "C3", 2), ("Bend", "C2", 3)]
    assert [truth(f"(is Loop {colour} path:True)", **laid(*bends)) for colour in (1, 2)] == [True, False]
    assert not truth("(is Loop 1 path:True)", **laid(*bends[:3]))
    assert value("(pathExtent 1)", **laid(*bends)) == 1


def test_a_path_needs_sides_that_the_tile_has():
    with pytest.raises(LudemeError, match="side 4"):
        load(equipment='(tile "Odd" {(path from:0 to:4 colour:1)})')


def test_adding_a_large_piece_drops_its_consequence_as_in_ludii():
    play = "(move Add (to (sites Empty)) (then (set Score P1 5)))"
    assert Position(play, equipment=DOMINO).play("C3").scores == (0, 0)
    assert Position(play, equipment='(tile "Square" Each)').play("C3").scores == (5, 0)
