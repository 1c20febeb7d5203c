import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import Phase, assume, find, given, settings
from hypothesis import strategies as st

import ludemes
from ludemes import testing

SEEDS = Path(__file__).parents[3] / "seeds"
seeds = testing.games(SEEDS)


def examples(count):
    return settings(max_examples=count, derandomize=True, phases=[Phase.generate])


@pytest.mark.slow
@examples(40)
@given(seeds, st.data())
def test_a_self_graft_changes_nothing(game, data):
    testing.check_self_graft(game, data.draw(testing.subtrees(game)))


@pytest.mark.slow
@examples(12)
@given(testing.transfers(SEEDS) | testing.transfers(changes=1))
def test_a_child_is_a_game_and_can_be_made_again(done):
    testing.check_transfer(done, plies=30)
    again = ludemes.transfer(done.donor, done.recipient, done.part, mode=done.mode, seed=done.seed)
    assert again == done.child != done.recipient


@pytest.mark.slow
@examples(8)
@given(seeds, seeds)
def test_a_donated_ending_gives_the_same_verdicts(donor, recipient):
    assume(testing.check_donated_end(donor, recipient))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("donor", "recipient", "compared"),
    [("hex", "breakthrough", True), ("ur", "amazons", True), ("ardri", "hex", True), ("hex", "ur", False)],
)
def test_endings_that_need_regions_dice_or_pieces(donor, recipient, compared):
    assert testing.check_donated_end(SEEDS / f"{donor}.lud", SEEDS / f"{recipient}.lud") is compared


@pytest.mark.slow
@examples(10)
@given(testing.games())
def test_made_up_games_keep_the_contract(game):
    testing.check_contract(game, plies=30)


@examples(15)
@given(testing.boards())
def test_boards_load_and_are_small(text):
    assert 9 <= len(ludemes.load_board(text)) <= 250


def test_changes_give_new_games():
    own = [ludemes.read(SEEDS / f"{name}.lud") for name in ("hex", "squava")]
    assert find(testing.games(*own, changes=1), lambda game: game not in own, settings=examples(50))


def test_bad_seeds_are_refused_at_once(tmp_path):
    with pytest.raises(ludemes.LudemeError, match=r"no \.lud file"):
        testing.games(tmp_path)
    with pytest.raises(ludemes.LudemeError, match="no such file"):
        testing.transfers(tmp_path / "missing.lud")
    with pytest.raises(TypeError, match="not list"):
        testing.games([SEEDS])
    with pytest.raises(ValueError, match="negative"):
        testing.games(changes=-1)


@pytest.mark.slow
def test_only_this_package_needs_hypothesis():
    code = """
import sys
sys.modules["hypothesis"] = None
import ludemes, ludogen.cli, ludogen.terminal.progress
print("imported")
import ludemes.testing
"""
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=SEEDS.parent)
    assert run.stdout == "imported\n"
    assert "ludogen[testing]" in run.stderr.splitlines()[-1]
