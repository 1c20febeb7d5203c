import pytest

from ludemes.errors import LudemeError
from ludemes.syntax import format_node, parse, parse_node
from ludemes.syntax.layout import WIDTH
from ludemes.syntax.nodes import Text

HOUSE_STYLE = """\
(game "Example"
    (players 2)
    (equipment {
        (board (hex 5))
        (piece "Marker" Each)
    })
    (rules
        (play
            (move Add
                (to
                    (sites Empty)
                    if:(and
                        (not (is In (to) (sites Around (last To))))
                        (< (count Pieces Mover in:(sites Around (to))) 3)
                    )
                )
            )
        )
        (end {
            (if (is Line 4) (result Mover Win))
            (if (and (no Moves Next) (> (count Pieces Mover) (count Pieces Next)))
                (result Mover Win)
            )
        })
    )
)"""


def test_house_style():
    assert str(parse(" ".join(HOUSE_STYLE.split()))) == HOUSE_STYLE


def test_long_lists_of_atoms_are_filled():
    lines = format_node(parse_node('(place "Disc1" {100..159})')).split("\n")
    assert (lines[0], lines[-1], len(lines)) == ('(place "Disc1" {', "})", 5)
    assert WIDTH - 4 < len(lines[1]) <= WIDTH


def test_short_ludemes_stay_whole_however_deep():
    lines = format_node(parse_node("(not " * 40 + "(is Line 3)" + ")" * 40)).split("\n")
    assert any("(not (is Line 3))" in line for line in lines)


def test_a_string_that_ludii_cannot_hold_is_refused():
    with pytest.raises(LudemeError, match="backslash"):
        format_node(Text("C:\\"))
