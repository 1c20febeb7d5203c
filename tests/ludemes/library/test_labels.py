import pytest

import ludemes
from tests.playing import load

EDGES = "(board (square 2) use:Edge)"


def test_no_edge_is_found_by_its_label():
    label = ludemes.load_board(EDGES).label(1)
    game = load(board=EDGES, start=f'(place "Disc1" {{"{label}"}})')
    assert not game.start().pieces()
    assert "an edge is named by its number" in game.warnings[0]
    assert load(f'(move Add (to (sites {{"{label}"}})))', board=EDGES).start().moves()[0].is_pass
    with pytest.raises(ludemes.LudemeError, match="an edge is named by its number"):
        load(board=EDGES, Disc1=label)
