import math
from pathlib import Path

import pytest

import ludemes
from engine import RandomAgent, Uct, choose_player, solve
from evolve.analysis import state_space as sizes
from evolve.analysis.course import course
from evolve.analysis.firing import firing
from evolve.analysis.openings import openings
from evolve.analysis.puzzles import puzzles
from evolve.analysis.small_boards import small_boards
from evolve.analysis.strength import strength
from evolve.analysis.subject import NotApplicable, Subject
from evolve.analysis.summary import flaws, in_words
from evolve.genome import canonical
from evolve.judge.verdict import Rejection, Verdict
from ludemes.rules import bound_parts
from ludemes.syntax import parse
from tests.judging import as_judging
from tests.playing import describe

SOLVED, SEEDS = Path(__file__).parents[2] / "engine" / "solved", Path(__file__).parents[3] / "seeds"
THREE = "(if (is Line 3) (result Mover Win))"


def subject(source, fuel=3_000_000_000):
    rules = bound_parts(source if isinstance(source, Path) else parse(source), [])[0]
    return Subject(rules.name, canonical(rules), 0, as_judging({"playtest.total_fuel": fuel}))


def games_of(studied, agent, count=20):
    with studied.load() as game:
        return studied.play(game, [agent] * 2, count, 1e10, "test")


def opening_map(studied):
    with studied.load() as game:
        return openings(studied, choose_player(game, 50_000, 20_000_000), 8)


@pytest.mark.slow
@pytest.mark.parametrize(("size", "winning"), [("3x3", "A1 A2 B2 C2 C3"), ("4x4", "A1 B2 C3 D4")])
def test_the_opening_map_of_hex_has_the_known_values_whether_or_not_it_has_a_swap(size, winning, monkeypatch):
    monkeypatch.setattr("evolve.analysis.openings._PROOF_SHARE", 1)
    text = (
        (SOLVED / f"hex-{size}.lud")
        .read_text()
        .replace("(rules", "(rules (meta (swap))" if size == "3x3" else "(rules")
    )
    found = opening_map(subject(text))
    assert sorted(each["move"] for each in found["moves"] if each["value"] == 1) == winning.split()
    assert {each["value"] for each in found["moves"]} == {1, -1}
    assert not any(each["fair"] for each in found["moves"])
    assert found["has_swap"] == (size == "3x3")


@pytest.mark.slow
def test_openings_that_a_symmetry_joins_share_their_games():
    moves = opening_map(subject(SOLVED / "tic-tac-toe.lud"))["moves"]
    assert all(each["fair"] and each["value"] == 0 for each in moves)
    assert len({str(moves[corner]["score"]) for corner in (0, 2, 6, 8)}) == 1


def test_a_game_of_chance_says_why_it_has_no_exact_studies():
    studied = subject(SEEDS / "ur.lud")
    with pytest.raises(NotApplicable, match="chance"):
        openings(studied, None, 1)
    with pytest.raises(NotApplicable, match="chance"):
        puzzles(studied, games_of(studied, RandomAgent(), 1))


@pytest.mark.slow
def test_the_size_of_tic_tac_toe_is_counted_and_well_estimated(monkeypatch):
    studied = subject(SOLVED / "tic-tac-toe.lud", 10**11)
    games = games_of(studied, RandomAgent())
    found = sizes.state_space(studied, games)
    assert (found["positions"], found["log_games"]) == (5478, pytest.approx(math.log10(255_168), abs=0.15))
    monkeypatch.setattr(sizes, "MOST_COUNTED", 1)
    found = sizes.state_space(studied, games)
    assert (found["positions"], found["log_positions"]) == (None, pytest.approx(math.log10(5478), abs=0.1))


@pytest.mark.slow
def test_small_boards_are_solved_from_the_smallest_with_and_without_the_swap():
    boards = small_boards(subject(describe(board="(square 4)", end=THREE, meta="(swap)"), 10**10))["boards"]
    assert [(each["sites"], each["value"], each["value_without_swap"]) for each in boards] == [
        (9, 0, 0),
        (16, -1, 1),
    ]


@pytest.mark.slow
def test_a_rule_fires_in_the_games_that_need_it():
    then = "(and (if (= (last To) 12) (remove 0)) (if (= (last To) 99) (moveAgain)))"
    studied = subject(describe(f"(move Add (to (sites Empty)) (then {then}))", end=THREE, Disc2="A1"))
    games = games_of(studied, RandomAgent())
    found = {each["code"]: each["games"] for each in firing(studied, games)["rules"]}
    assert (
        0
        < found["(if (= (last To) 12) (remove 0))"]
        == sum(12 in each.transcript.targets for each in games)
        < 20
    )
    assert found["(if (= (last To) 99) (moveAgain))"] == 0


def test_endings_are_counted_goal_by_goal():
    studied = subject(
        describe(end="(if (or {(is Line 3) (= (last To) 0) (= (last To) 99)}) (result Mover Win))")
    )
    games = games_of(studied, RandomAgent())
    line, corner, never = course(studied, games)["endings"]
    assert "line of 3" in line["cause"] and line["games"] + corner["games"] == 20
    assert 0 < corner["games"] <= sum(each.transcript.targets[-1] == 0 for each in games)
    assert (never["games"], never["example"]) == (0, None)


@pytest.mark.slow
def test_a_puzzle_is_won_by_its_line_and_the_solver_agrees():
    studied = subject(SEEDS / "connect-four.lud", 10**11)
    found = puzzles(studied, games_of(studied, Uct(30), 8))["puzzles"]
    assert found
    with ludemes.load(studied.rules) as game:
        for puzzle in found:
            state = game.start(puzzle["start"])
            for choice in puzzle["choices"]:
                state = state.play(state.moves()[choice])
            assert (solve(state, 10**10).value, state.mover, len(puzzle["solution"])) == (
                1,
                puzzle["mover"],
                1,
            )
            for name in puzzle["line"]:
                state = state.play(
                    next(each for each in state.moves() if game.board.label(each.target) == name)
                )
            assert (state.ranks[puzzle["mover"] - 1], len(puzzle["line"])) == (1, 2 * puzzle["turns"] - 1)


@pytest.mark.slow
def test_strength_shows_a_forced_win_and_a_ladder_that_rises():
    found = strength(subject(describe(end=THREE))).findings
    assert found["seats"][0]["advantage"]["value"] < 0.8 < found["seats"][-1]["advantage"]["value"]
    assert found["ladder"][-1]["rating"]["value"] > 200
    assert all(each["first"] + each["second"] + each["drawn"] == each["games"] for each in found["seats"])


def test_a_missed_limit_is_a_flaw_with_its_worst_game():
    games = games_of(subject(describe(end=THREE)), RandomAgent())
    verdict = Verdict(Rejection.TOO_SHORT, "duration is 9")
    (flaw,) = flaws(verdict, games)
    assert (flaw["kind"], len(flaw["choices"])) == ("too short", min(each.plies for each in games))
    assert in_words("X", verdict) == ["X is flawed: it is over too soon."]
    assert flaws(Verdict(), games) == []


@pytest.mark.slow
def test_openings_on_edges_are_named_and_placed_as_edges():
    text = describe(
        "(move Add (to Edge (sites Empty Edge)))",
        board="(square 2)",
        end="(if (= (count Moves) 3) (result Mover Win))",
    )
    moves = opening_map(subject(text, 10**8))["moves"]
    assert [(each["move"], each["slots"]) for each in moves] == [
        (f"edge{edge}", [4 + edge]) for edge in range(12)
    ]
