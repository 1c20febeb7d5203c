import pytest

from tests.playing import load


@pytest.mark.parametrize(("owner", "warnings"), [("Each", 1), ("Shared", 0)])
def test_asking_who_occupies_a_count_of_a_players_piece_draws_a_warning(owner, warnings):
    play = "(move Select (from (sites Occupied by:Neutral)))"
    game = load(play, equipment=f'(piece "Seed" {owner})', start="(set Count 3 at:0)")
    assert sum("set Count" in each for each in game.warnings) == warnings
