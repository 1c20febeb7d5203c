import pytest

from tests.playing import load


@pytest.mark.parametrize(("owner", "warnings"), [("Each", 1), ("Shared", 1), ("Neutral", 0)])
def test_asking_who_owns_counted_out_pieces_draws_a_warning(owner, warnings):
    play = "(move Select (from (sites Board) if:(is Enemy (who at:(from)))))"
    game = load(play, equipment=f'(piece "Seed" {owner})', start="(set Count 3 at:0)")
    assert sum("set Count" in each for each in game.warnings) == warnings
