import pytest

import ludemes
from engine.appearance import Zone
from engine.board.drawing.theme import Style
from ludemes.syntax import parse
from tests.engine.drawing.test_drawing import groups, place_of, texts
from tests.playing import describe


def styled(graphics="", *play, **parts):
    return ludemes.load(parse(f"{describe(*play, **parts)} (metadata (graphics {{ {graphics} }}))"))


@pytest.mark.parametrize(
    ("colour", "fill"),
    [
        ("Red", "#cf3526"),
        ("DarkRed", "#7c2017"),
        ("1 2 255", "#0102ff"),
        ('"#A0522D"', "#a0522d"),
        ("Hidden", "#ffffff"),
        ("0 0 0 0", "#ffffff"),
        ("300 0 0", "#ffffff"),
        ('"url(x)"', "#ffffff"),
    ],
)
def test_a_player_takes_a_colour_that_can_be_read(colour, fill):
    game = styled(f"(piece Scale 2) (player Colour P1 (colour {colour})) (no Such thing)", Disc1="A1")
    assert groups(game.start().to_svg(), "piece")[0][1].get("fill") == fill


def test_a_player_with_no_colour_takes_the_opposite_of_the_other():
    picture = styled("(player Colour P1 (colour Black))", Disc1="A1", Disc2="B1").start().to_svg()
    assert [piece[1].get("fill") for piece in groups(picture, "piece")] == ["#222222", "#ffffff"]


@pytest.mark.parametrize(
    ("graphics", "shades"),
    [
        ("(board Style Chess)", {"#c9a06a", "#f7e8c8"}),
        ("(board Style Board)", {"#f7e8c8"}),
        ("(board Colour Phase0 (colour 1 2 3))", {"#010203"}),
        ("(board Style backgammon) (board Style Unheard)", {"#e3c592", "#f7e8c8"}),
    ],
)
def test_the_style_shades_the_cells_unless_it_does_not_fit(graphics, shades):
    (cells,) = groups(styled(graphics).start().to_svg(), "cells")
    assert {cell.get("fill") for cell in cells} == shades


def test_a_mancala_board_has_pits_with_seeds_to_count():
    game = styled(board="(mancalaBoard 2 3)", equipment='(piece "Seed" Shared)', start="(set Count 4 at:1)")
    picture = game.start().to_svg()
    assert game._runner.appearance().style is Style.PITS
    assert len(groups(picture, "pits")[0]) == 8
    assert len(groups(picture, "piece")[0].findall(".//{*}circle")) == 4


def test_one_row_of_stacks_is_seen_from_the_side():
    picture = styled(board="(rectangle 1 4)", start='(place Stack "Disc1" 0 count:6)').start().to_svg()
    heights = [place_of(piece)[1] for piece in groups(picture, "piece")]
    assert len(heights) == 6
    assert heights[0] - heights[-1] > 150


def test_fixed_regions_are_marked_and_keyed():
    regions = '(regions P1 (sites Top)) (regions "Throne" {12}) (regions "Free" (sites Empty))'
    game = styled(equipment=f'(piece "Disc" Each) {regions}')
    assert game._runner.appearance().zones == (Zone("", 1, (20, 21, 22, 23, 24)), Zone("Throne", 0, (12,)))
    picture = game.start().to_svg()
    assert texts(groups(picture, "zones")[0]) == ["Player 1's region", "Throne"]
    assert texts(groups(picture, "coordinates")[0]) == list("ABCDE12345")
