"""Each attack breaks the games that it should, and spares sound ones."""

from pathlib import Path

import pytest

import ludemes
from engine import AlphaBeta, RandomAgent, Uct
from evolve.judge.attacks import Target, copying, greed, proof, stalling, winning_opening
from evolve.judge.evidence import played
from evolve.judge.verdict import Rejection
from ludemes.syntax import parse
from tests.flawed import replayed

ROOT = Path(__file__).parents[3]
ATTACKS = [copying, greed, proof, stalling, winning_opening]
HALF_TURN = "its image under a half turn"
QUICK = Uct(100)


def broken(name, old="", new=""):
    text = (Path(__file__).parent / "broken" / f"{name}.lud").read_text(encoding="utf-8")
    return ludemes.load(parse(text.replace(old, new)))


def seed(name):
    return ludemes.load(ROOT / "seeds" / f"{name}.lud")


def target(game, defender=QUICK, seed=0, fuel=10**10, games=0):
    self_play = played(game.match([defender] * 2, games, record=True)) if games else []
    return Target(game, defender, seed, 300, fuel, self_play)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "seat", "words"),
    [
        ("cram-6x6", 2, HALF_TURN),
        ("cram-7x6", 1, "Open with D3-D4"),
        ("cram-8x8", 2, HALF_TURN),
        ("snort-7x7", 1, "Open with D4"),
        ("snort-8x8", 2, HALF_TURN),
        ("golemar", 2, "swap"),
        ("nim-twin-heaps", 2, "pair A1 with A2, B1 with B2"),
        ("nim-odd-heap", 1, "Open with D3"),
        ("triangle-cram", 2, HALF_TURN),
        ("islands", 2, "pair A1 with H3"),
        ("light-cycles", 2, HALF_TURN),
        ("step-and-shoot", 2, HALF_TURN),
        ("snort-from-hand", 2, HALF_TURN),
    ],
)
def test_copying_wins(name, seat, words):
    game = broken(name)
    flaw = copying(target(game))
    assert (flaw.kind, flaw.seat) == (Rejection.COPYING, seat)
    assert words in flaw.strategy
    assert 0.25 < flaw.score.low < flaw.score.value
    assert replayed(game, flaw)[1] == seat


@pytest.mark.slow
def test_imperfect_copying_is_found_even_if_the_defender_refutes_it():
    assert copying(target(broken("golemar"), AlphaBeta(2000), seed=1)).kind is Rejection.COPYING


@pytest.mark.slow
def test_copying_that_beats_random_moves_but_not_a_search_is_no_flaw():
    assert copying(target(seed("cross"), Uct(10), seed=1)) is None


@pytest.mark.slow
def test_copying_that_only_draws_is_a_flaw():
    game = broken("largest-group")
    flaw = copying(target(game))
    state, winner = replayed(game, flaw)
    assert (state.over, winner, flaw.seat) == (True, 0, 2)
    assert "drew" in flaw.evidence


@pytest.mark.slow
def test_greed_holds_its_own_where_looking_ahead_gains_nothing():
    game = broken("auction")
    flaw = greed(target(game))
    assert (flaw.kind, flaw.seat) == (Rejection.GREED, 0)
    assert "points" in flaw.strategy
    assert replayed(game, flaw)[0].over


@pytest.mark.slow
def test_greed_that_beats_only_a_blind_defender_is_no_flaw():
    assert greed(target(seed("ataxx"), Uct(2))) is None


@pytest.mark.slow
def test_an_opening_that_always_wins_is_named():
    game = broken("king-of-the-hill")
    flaw = winning_opening(target(game, games=8))
    assert (flaw.kind, flaw.seat, flaw.score.value) == (Rejection.WINNING_OPENING, 1, 1)
    assert flaw.strategy.startswith("Open with C3")
    assert game.start().moves()[flaw.choices[0]].target == game.board.site_at("C3")
    assert replayed(game, flaw)[1] == 1


@pytest.mark.slow
def test_the_swap_rule_mends_a_winning_opening():
    game = broken("king-of-the-hill", "(rules", "(rules (meta (swap))")
    attacked = target(game)
    attacked.self_play = target(broken("king-of-the-hill"), games=8).self_play
    assert winning_opening(attacked) is None
    assert attacked.spent


@pytest.mark.slow
@pytest.mark.parametrize(("name", "tries"), [("tag", 1), ("barge", 4)])
def test_a_staller_lasts_until_play_is_stopped(name, tries):
    """In Barge the staller often loses a piece, which ends that try. The judge's self-play shows its stalling too."""
    game = broken(name)
    flaw = next(filter(None, (stalling(target(game, AlphaBeta(1000), seed)) for seed in range(tries))))
    state, _ = replayed(game, flaw)
    assert (flaw.kind, flaw.score.value, state.over) == (Rejection.STALLING, 1, False)
    assert f"stopped at {state.plies} plies" in flaw.evidence


@pytest.mark.slow
def test_a_defender_that_cannot_beat_random_moves_condemns_nothing():
    assert stalling(target(broken("barge"), RandomAgent())) is None


@pytest.mark.parametrize(("name", "seat"), [("hex-3x3", 1), ("cram-4x4", 2), ("tic-tac-toe", 0)])
def test_a_proof_comes_with_a_line_of_play(name, seat):
    game = ludemes.load(ROOT / "tests" / "engine" / "solved" / f"{name}.lud")
    flaw = proof(target(game))
    state, winner = replayed(game, flaw)
    assert (flaw.kind, flaw.seat, flaw.score.low) == (Rejection.SOLVED, seat, 1)
    assert (state.over, winner) == (True, seat)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["yavalath", "connect-four", "amazons", "kalah", "snort", "tron", "ur"])
def test_a_sound_game_is_spared(name):
    attacked = target(seed(name), Uct(30), fuel=10**9, games=6)
    assert [attack(attacked) for attack in ATTACKS if attack is not proof] == [None] * 4


@pytest.mark.parametrize("fuel", [0, 10**5, 3 * 10**7])
@pytest.mark.parametrize(
    ("attack", "name"), [(copying, "snort-8x8"), (greed, "auction"), (stalling, "tag"), (proof, "cram-8x8")]
)
def test_an_attack_that_runs_out_of_fuel_finds_nothing(attack, name, fuel):
    attacked = target(broken(name), fuel=fuel)
    assert attack(attacked) is None
    assert fuel // 3 <= attacked.spent <= fuel


@pytest.mark.slow
def test_a_seed_fixes_the_flaw_and_the_fuel():
    game = broken("triangle-cram")
    first, again, other = target(game), target(game), target(game, seed=1)
    assert copying(first) == copying(again) != copying(other)
    assert first.spent == again.spent


def test_only_games_for_two_are_attacked():
    attacked = target(broken("snort-8x8", "(players 2)", "(players 3)"))
    assert ([attack(attacked) for attack in ATTACKS], attacked.spent) == ([None] * len(ATTACKS), 0)


def test_a_sealed_choice_is_neither_copied_nor_proved():
    attacked = target(broken("auction", "(players 2)", "(players 2) (mode Simultaneous)"))
    assert (copying(attacked), proof(attacked), attacked.spent) == (None, None, 0)
