import math
import re
import runpy
from pathlib import Path
from xml.etree import ElementTree

import pytest

import ludemes
from engine import Piece
from engine.appearance import Appearance
from engine.board import SiteKind
from engine.board.drawing.scene import Scene
from engine.drawing import Tabletop
from engine.machine import Setup
from engine.machine.state.setup import NO_PIECE, PieceType
from ludemes.catalogue.index import library
from ludemes.library.boards.kinds import Graph
from ludemes.syntax import parse
from tests.playing import describe, load

DOCS = Path(__file__).parents[3] / "docs"
NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def groups(picture, name):
    return ElementTree.fromstring(picture).findall(f".//*[@class='{name}']")


def texts(element):
    return [text.text for text in element.findall(".//{*}text")]


def place_of(element):
    return tuple(map(float, NUMBER.findall(element.get("transform"))[:2]))


def alike(stored, drawn):
    """Another machine may round a coordinate the other way."""
    old, new = ([float(number) for number in NUMBER.findall(text)] for text in (stored, drawn))
    return NUMBER.split(stored) == NUMBER.split(drawn) and old == pytest.approx(new, abs=0.11)


def test_labels_and_indices_are_drawn_with_north_up():
    board = ludemes.load_board("(square 2)")
    assert len(groups(board._repr_svg_(), "cells")[0]) == 4
    assert groups(board._repr_svg_(), "names") == []
    (names,) = groups(board.to_svg(labels=True, indices=True), "names")
    assert texts(names) == ["A1", "0", "B1", "1", "A2", "2", "B2", "3"]
    assert float(names[4].get("y")) < float(names[0].get("y"))


def test_each_radial_has_a_dot_for_each_site():
    picture = ludemes.load_board("(rectangle 3 4)").to_svg(radials=0, direction="Orthogonal")
    assert [len(radial.findall("{*}circle")) for radial in groups(picture, "radial")] == [2, 3]


@pytest.mark.parametrize(
    "text", ["(concentric {1 4 8})", "(board (concentric {0 4 4}) use:Vertex)", "(concentric Target rings:3)"]
)
def test_rings_are_round_and_their_sites_apart(text):
    scene = Scene(ludemes.load_board(text))
    assert scene.graph.curved
    for edge in scene.graph.curved:
        radii = [math.hypot(*spot) for spot in scene.edges[edge]]
        assert len(radii) > 2
        assert max(radii) == pytest.approx(min(radii), rel=1e-4)
    assert len({(round(x), round(y)) for x, y in scene.spots(scene.board.kind)}) == len(scene.board)


def test_layers_do_not_hide_each_other():
    scene = Scene(ludemes.load_board("(layers 2 (square 3))", use="Vertex"))
    assert len(set(scene.vertices)) == 18


def test_a_surakarta_board_has_its_loops():
    assert len(Scene(ludemes.load_board("(surakartaBoard (square 6))")).loops) == 8


def test_the_loops_stay_in_a_game_that_asks_about_layers():
    text = describe(board="(board X)", end="(if (= 5 (layer of:0)) (result Mover Win))")
    with ludemes.load(parse(text.replace("(board X)", "(surakartaBoard (square 6))"))) as game:
        assert len(Scene(game.board).loops) == 8


def test_the_two_ends_of_a_step_across_a_join_share_a_number():
    seams = groups(ludemes.load_board("(wrap Cylinder (square 3))").to_svg(), "seam")
    assert sorted(number for seam in seams for number in texts(seam)) == list("112233")


def test_a_position_shows_owners_kinds_counts_and_hands():
    equipment = '(piece "King" Each) (piece "Knight" Each) (hand Each)'
    start = '(place "King2" (handSite P2) count:7)'
    picture = load(equipment=equipment, start=start, King1="A1", Knight1="B1").start()._repr_svg_()
    king, knight, held = groups(picture, "piece")
    figures = [piece.find("{*}g/{*}path").get("d") for piece in (king, knight, held)]
    assert figures[0] == figures[2] != figures[1]
    assert [len(piece.findall("{*}circle")) for piece in (king, knight, held)] == [1, 1, 2]
    assert king[1].get("fill") != held[1].get("fill")
    assert [texts(badge) for badge in groups(picture, "count")] == [["7"]]
    assert "Player 2" in picture


def test_stacks_rise_and_other_kinds_of_site_hold_pieces():
    sorts = NO_PIECE, PieceType("Disc1", "Disc", 1)
    setup = Setup("Test", 1, ludemes.load_board("(square 2)"), sorts, other_kinds=(SiteKind.Vertex,))
    places = [(SiteKind.Cell, 0, 1), (SiteKind.Cell, 0, 0), (SiteKind.Vertex, 8, 0)]
    table = Tabletop(setup, Appearance())
    picture = table.under(*table.position([Piece(*place, "Disc1", 1, 0) for place in places], ()))
    low, high, corner = map(place_of, groups(picture, "piece"))
    assert low[0] == high[0]
    assert high[1] < low[1]
    assert corner == (80, -80)


def test_names_stay_text():
    name = "<script>a&b</script>\x01"
    text = describe(equipment='(piece "<b>&" Each) (piece "Disc" Each)', start='(place "<b>&1" 0)')
    root = ElementTree.fromstring(ludemes.load(parse(text.replace("Test", name))).start().to_svg())
    assert [title.text for title in root.findall(".//{*}title")] == [name[:-1] + "\ufffd", "<b>&1"]
    assert texts(groups(ElementTree.tostring(root), "piece")[0]) == ["<"]


def test_a_board_converts_to_networkx():
    board = ludemes.load_board("(square 3)")
    graph = board.to_networkx()
    assert graph.nodes[4] == {"pos": (1.5, 1.5), "layer": 0, "label": "B2"}
    assert {other: edge["relation"] for other, edge in graph[0].items()} == {
        1: "Orthogonal",
        3: "Orthogonal",
        4: "Diagonal",
    }
    assert (graph.number_of_edges(), board.to_networkx("Orthogonal").number_of_edges()) == (20, 12)


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["gallery", "evolved"])
def test_the_manuals_pictures_are_up_to_date(folder):
    drawn = runpy.run_path(str(DOCS / folder / "draw.py"))["pictures"]()
    assert set((DOCS / folder).glob("*.svg")) == drawn.keys()
    stale = [path.name for path, text in drawn.items() if not alike(path.read_text(encoding="utf-8"), text)]
    assert not stale, f"run python docs/{folder}/draw.py"


def test_the_gallery_shows_every_graph():
    shown = set(re.findall(r"\((\w+)", runpy.run_path(str(DOCS / "gallery" / "draw.py"))["page"]()))
    assert {signature.head for signature in library().members(Graph)} <= shown
