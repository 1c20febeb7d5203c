"""Each check fails when it should."""

from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

import ludemes
from engine import Game, State
from engine.machine.state import fields
from engine.runner import Runner
from ludemes import testing, transferring
from ludemes.syntax import parse
from ludemes.testing import ContractViolation
from ludemes.transferring import transplant
from tests.playing import describe, load

SEEDS = Path(__file__).parents[3] / "seeds"
NOUGHTS = {"board": "(square 3)", "end": "(if (is Line 3) (result Mover Win))"}
GAME = parse(describe(**NOUGHTS))


@pytest.fixture(scope="module")
def game():
    with load(**NOUGHTS) as loaded:
        testing.check_contract(loaded)
        yield loaded


def test_a_rule_that_faults_is_reported_with_the_moves_that_led_there():
    faulty = load(end="(if (= 7 (/ 1 (- (count Moves) 3))) (result Mover Win))")
    with pytest.raises(ContractViolation, match=r"cannot be played on.*after [A-E]\d, [A-E]\d"):
        testing.check_contract(faulty)


@pytest.mark.parametrize(
    ("owner", "name", "broken", "complaint"),
    [
        (State, "mover", property(lambda _: 3), "player 3 is to move"),
        (State, "moves", lambda _: (), "not even a pass"),
        (State, "ranks", property(lambda _: (0, 1)), "not all places"),
        (State, "scores", property(lambda _: (0,)), "one score for each"),
        (State, "plies", property(lambda state: 2 * len(state.pieces())), "count of plies"),
        (State, "pieces", lambda state, pieces=State.pieces: pieces(state) * 2, "share a level"),
        (State, "play", lambda s, move: s._with(s._runner.play(s._data, move._record)), "no longer legal"),
        (State, "ending", property(lambda s, real=State.ending: real.fget(s) and "magic"), "not among"),
    ],
)
def test_a_broken_engine_is_caught(game, monkeypatch, owner, name, broken, complaint):
    monkeypatch.setattr(owner, name, broken)
    with pytest.raises(ContractViolation, match=complaint):
        testing.check_contract(game)


def test_listing_that_changes_the_state_is_caught(game, monkeypatch):
    listing = Runner.list_moves

    def meddling(runner, position):
        return listing(runner, runner.program.layout.written(position, fields.MOVES, [99]))

    monkeypatch.setattr(Runner, "list_moves", meddling)
    with pytest.raises(ContractViolation, match="listing the moves changed the state"):
        testing.check_contract(game)


def test_playouts_that_ignore_their_seed_are_caught(game, monkeypatch):
    playouts, seeds = Game.playouts, count()
    monkeypatch.setattr(Game, "playouts", lambda self, games, *_: playouts(self, games, next(seeds)))
    with pytest.raises(ContractViolation, match="two series"):
        testing.check_contract(game)


@pytest.mark.parametrize(
    ("end", "complaint"),
    [
        ("(if (is Line Mover Mover 3) (result Mover Win))", "does not compile"),
        ('(if (no Pieces Next "King") (result Mover Win))', 'defines the piece kind "King"'),
        ("(if (= 7 (/ 1 (- (count Moves) 3))) (result Mover Win))", "cannot be played on"),
    ],
)
def test_a_bad_child_is_caught(end, complaint):
    sound = testing.Transfer(GAME, GAME, ludemes.subtrees(GAME)[0], "replace", 0, GAME)
    testing.check_transfer(sound)
    with pytest.raises(ContractViolation, match=complaint):
        testing.check_transfer(replace(sound, child=parse(describe(end=end))))


def test_a_self_graft_that_changes_the_game_is_caught(monkeypatch):
    monkeypatch.setattr(transferring, "transfer", lambda *_: parse(describe()))
    with pytest.raises(ContractViolation, match="gave another game"):
        testing.check_self_graft(GAME, "end")


def test_a_goal_that_arrives_without_its_regions_is_caught(monkeypatch):
    monkeypatch.setattr(transplant, "with_donors_regions", lambda rules, *_: rules)
    with pytest.raises(ContractViolation, match="the ending of Hex gives"):
        testing.check_donated_end(SEEDS / "hex.lud", SEEDS / "breakthrough.lud")
