"""Positions with one key have one future, and move orders meet where the rules let them."""

from pathlib import Path
from random import Random

import pytest

import ludemes
from engine.agents.position_key import position_key
from engine.machine import memory_map
from engine.machine.state.fields import LAST_FROM, LAST_TO
from tests.playing import PLACE, Position, load

SEEDS = Path(__file__).parents[2] / "seeds"
LINE = "(if (is Line 3) (result Mover Win))"
NEAR_LAST = "(move Add (to (sites Empty) if:(not (is In (to) (sites Around (last To))))))"
MARK_LAST = "(set Var (last To))"
EARLY_READ = "(set Score Mover 1 (then (if (= (last To) 99) (remove 0))))"
STEP = '(piece "Disc" Each (move Step Orthogonal (to if:(is Empty (to)))))'
WALKERS = {"play": "(forEach Piece)", "equipment": STEP, "Disc1": "A1", "Disc2": "E5"}
THERE_AND_BACK = "A1-A2 E5-E4 A2-A1 E4-E5 A1-A2 E5-E4"


def find_key(code, position) -> None:
    code.rules("load", position)
    position_key(code)


def key_of(state):
    with state._runner.session(find_key, state._data) as session:
        session.call(state._runner.program.heap)
        return int(session.read(memory_map.KEY, "<u8")[0])


def key_after(moves, **parts):
    position = Position(**parts)
    position.play(moves)
    return key_of(position.state)


@pytest.mark.parametrize(
    ("meet", "parts"),
    [
        (True, {"end": LINE}),
        (True, {"play": "(move Add (to (sites Empty)) (then (if (is Line 3) (remove (last To)))))"}),
        (True, {"play": f"(do {PLACE} ifAfterwards:(not (is Line 3)))"}),
        (True, {"play": "(move Add (to (sites Board)) stack:True)"}),
        (False, {"play": NEAR_LAST}),
        (False, {"play": f"(move Add (to (sites Empty)) (then {MARK_LAST}))"}),
        (
            False,
            {"play": f"(move Add (to (sites Empty) (apply {EARLY_READ})))"},
        ),
        (False, {"play": f"(do {EARLY_READ} next:{PLACE})"}),
        (False, {"meta": "(no Repeat Positional)"}),
    ],
)
def test_move_orders_meet_unless_the_rules_can_tell_them_apart(meet, parts):
    assert (key_after("A1 A3 C1 C3", **parts) == key_after("C1 C3 A1 A3", **parts)) == meet


@pytest.mark.parametrize(
    ("meet", "counter"), [(True, "(count Rows)"), (False, "(count Moves)"), (False, "(count Turns)")]
)
def test_a_counter_is_in_the_key_only_if_a_rule_reads_it(meet, counter):
    parts = WALKERS | {"end": f"(if (= {counter} 50) (result Mover Win))"}
    assert (key_after("A1-A2 E5-E4", **parts) == key_after(THERE_AND_BACK, **parts)) == meet


def test_the_order_within_a_stack_counts():
    parts = {"play": "(move Add (to (sites Board)) stack:True)"}
    assert key_after("A1 A1 B1 B1 A1 B1", **parts) != key_after("B1 A1 A1 B1 A1 B1", **parts)


def test_different_positions_have_different_keys():
    states = [load(board="(rectangle 2 3)").start()]
    for state in states:
        states += [state.play(move) for move in state.moves() if state.plies < 4]
    pairs = {(key_of(state), state.pieces()) for state in states}
    assert len(pairs) == len(dict(pairs)) == len({pieces for _, pieces in pairs}) == 1 + 6 + 30 + 60 + 90


@pytest.mark.slow
@pytest.mark.parametrize("seed", ["chess", "hex", "pente", "reversi"])
def test_what_the_key_leaves_out_of_the_last_move_has_no_effect(seed):
    with ludemes.load(SEEDS / f"{seed}.lud") as game:
        program, state, rng = game._program, game.start(), Random(0)
        unread = [
            field for field in (LAST_FROM, LAST_TO) if field in set(program.layout.fields) - set(program.live)
        ]
        assert unread
        while not state.over and state.plies < 40:
            other = state
            for field in unread:
                other = state._with(
                    program.layout.written(other._data, field, [rng.randrange(len(game.board))])
                )
            move = rng.choice(state.moves())
            assert (key_of(other), other.moves()) == (key_of(state), state.moves())
            state = state.play(move)
            assert other.play(move) == state
