"""Stacks, lists, logs and regions grow as play needs. A rule that runs wild meets a limit that is named."""

import copy
import random

import pytest

import ludemes
from engine import AlphaBeta, RandomAgent, RuleFault, State, Uct
from engine.agents import tree
from engine.agents.agent_code import module_of
from engine.machine.play.turn import TOO_LONG
from ludemes.syntax import parse
from tests.playing import Position, describe, load, truth, value

STUCK = "(if (no Moves Next) (result Mover Win))"
TOWERS = {
    "play": "(move Add (to (sites Board) if:(< (size Stack at:(to)) 4)) stack:True)",
    "board": "(square 8)",
    "end": STUCK,
}
LOG = {
    "play": "(move Select (from (sites Board)) (then (remember Value (last From))))",
    "board": "(square 3)",
    "end": "(if (= (size Array (values Remembered)) 280) (result Mover Win))",
}
BOTH_PATHS = pytest.mark.parametrize("optimise", [True, False])


def placing(effect):
    return f"(move Add (to (sites Empty)) (then {effect}))"


def outcomes(results):
    """Each distinct length and winner."""
    return set(zip(results.plies.tolist(), (results.ranks.argmin(axis=1) + 1).tolist(), strict=True))


def line_of_play(game, plies=10_000):
    chance, states = random.Random(0), [game.start()]
    while not states[-1].over and len(states) <= plies:
        states.append(states[-1].play(chance.choice(states[-1].moves())))
    return states


@BOTH_PATHS
@pytest.mark.parametrize(("parts", "plies"), [(TOWERS, 256), (LOG, 280)])
def test_a_state_that_grows_is_played_out_by_playouts_and_agents(parts, plies, optimise):
    game = load(optimise=optimise, **parts)
    assert outcomes(game.playouts(2)) == {(plies, 2)}
    assert outcomes(game.match([Uct(2), RandomAgent()], 1)) == {(plies, 2)}
    if optimise:
        assert outcomes(game.match([AlphaBeta(20), Uct(2)], 1)) == {(plies, 2)}


def test_states_stay_valid_after_later_ones_have_grown():
    game = load(**TOWERS)
    states = line_of_play(game)
    assert [len(state.pieces()) for state in states[::32]] == list(range(0, 257, 32))
    assert states[-1].ranks == (2, 1)
    assert line_of_play(game, 5) == states[:6] == copy.deepcopy(states[:6])
    assert len(states[3].play(states[3].moves()[0]).pieces()) == 4


def test_results_and_fuel_do_not_depend_on_earlier_calls():
    def record(game):
        played = game.playouts(2, 5, 40), game.match([Uct(8), AlphaBeta(30)], 1, 5, 20)
        return [(results.fuel, results.options.tolist(), results.ranks.tolist()) for results in played]

    used = load(**TOWERS)
    used.match([Uct(2), Uct(2)], 1)
    assert record(used) == record(load(**TOWERS))


def test_a_search_is_the_same_when_only_its_small_positions_are_kept(monkeypatch):
    def transcript():
        module_of.cache_clear()
        game = load(placing("(forEach Value min:1 max:100 (remember Value 1))"), board="(square 3)", end=end)
        (played,) = game.match([Uct(300, solver=False)] * 2, 1, record=True).transcripts
        module_of.cache_clear()
        return played.choices.tolist(), played.values.tobytes()

    end = "(if (is Line 3) (result Mover Win))"
    mixed = transcript()
    monkeypatch.setattr(tree, "_LARGEST_KEPT_POSITION", 0)
    assert transcript() == mixed


def test_contrast_finds_a_difference_among_many_stacked_pieces():
    parts = {"board": "(square 4)", "start": '(place Stack "Disc1" (sites Board) count:20)'}
    lower, higher = (load(TOWERS["play"].replace("4", height), **parts) for height in ("22", "23"))
    assert ludemes.contrast(lower, lower, budget=50) is None
    assert ludemes.contrast(lower, higher, budget=500) is not None


def test_a_game_starts_with_a_thousand_stacked_pieces():
    start = '(place Stack "Disc1" (sites Board) count:6)'
    game = load("(move Remove (sites Occupied by:All))", board="(hex 8)", start=start, end=STUCK)
    assert len(game.start().pieces()) == 6 * 169
    assert outcomes(game.playouts(2)) == {(6 * 169, 2)}
    assert not game.quirks


def test_looking_ahead_restores_what_has_grown():
    grow = (
        "(and {(forEach Value min:1 max:300 (remember Value 7)) (add (piece 1) (to 0) count:300 stack:True)})"
    )
    wipe = "(and (forget Value All) (remove 0 count:300))"
    tried = f"(do (move Add (to 2) (then {wipe})) ifAfterwards:(is Occupied 0))"
    count = "(set Score P1 (+ (size Stack at:0) (+ (values Remembered))))"
    play = f"(if (= 0 (count Moves)) (move Add (to 1) (then {grow})) (or {tried} (move Add (to 3) (then {count}))))"
    game = load(play, end="(if (= 2 (count Moves)) (byScore))")
    assert line_of_play(game)[-1].scores == (2400, 0)
    # A series goes on from the position that looking ahead has left, where a state is loaded afresh.
    game.match([RandomAgent()] * 2, 1)
    assert State(game._runner, game._runner.last_position()).scores == (2400, 0)


def test_a_turn_of_over_a_thousand_moves_is_logged():
    parts = {"meta": "(no Repeat PositionalInTurn)", "end": "(if (is Full) (result Mover Win))"}
    assert outcomes(load(placing("(moveAgain)"), board="(square 33)", **parts).playouts(1)) == {(1089, 1)}


def test_every_move_of_the_longest_game_is_logged():
    step = "(move Step (to if:(is Empty (to))) (then (if (!= 0 (% (count Moves) 5)) (moveAgain))))"
    game = load(
        "(forEach Piece)",
        equipment=f'(piece "Disc" Each {step})',
        meta="(no Repeat)",
        start='(place "Disc1" (sites Bottom)) (place "Disc2" (sites Top))',
        end="(if (is Cycle) (result Mover Draw))",
    )
    results = game.playouts(1)
    assert (results.plies[0], game.endings[results.endings[0]]) == (10_000, TOO_LONG)


def test_a_position_has_640_000_moves():
    game = load(
        "(move (from (sites Occupied by:P1)) (to (sites Empty)))",
        board="(square 40)",
        start='(place "Disc1" (sites Phase 0))',
    )
    assert game.match([RandomAgent()] * 2, 1, max_plies=1).options.tolist() == [640_000]


def test_numbers_that_are_no_sites_are_pending_until_the_next_move():
    marks = " ".join(f"(set Pending {number})" for number in (3, 1000, 2000, 3000, 4000, 5000, 1000))
    count = "(set Score P1 (+ (array (sites Pending))))"
    play = f"(move Add (to (sites Empty) (apply {count})) (then (if (= 1 (count Moves)) (and {{{marks}}}))))"
    position = Position(play, board="(square 3)")
    assert [position.play(label).scores[0] for label in ("A1", "B1", "C1")] == [0, 15_003, 0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "expected", "board"),
    [
        ("(size Array (array (sites Empty)))", 4225, "(square 65)"),
        ("(size Array (results from:(sites Empty) to:(sites Empty) 1))", 6561, "(square 9)"),
        ("(+ (results from:(sites Empty) to:(sites Empty) (from)))", 81 * 3240, "(square 9)"),
        # The inner list grows afresh for each number of the outer, which grows meanwhile.
        (
            "(+ (results from:(sites Empty) to:(sites Top) (+ (results from:(sites Empty) to:(sites Top) 1))))",
            1331**2,
            "(square 11)",
        ),
        (
            "(count Sites in:(sites (results from:(sites Empty) to:(sites Empty) (+ (* 1000 (from)) (to)))))",
            625,
            "(square 5)",
        ),
        ("(max (array (union (sites Top) (sites {(+ 16777215 (count Moves))}))))", 16_777_215, "(square 5)"),
    ],
)
def test_long_lists_and_regions_of_large_numbers(number, expected, board):
    assert value(number, board=board) == expected


def test_a_region_that_is_made_again_forgets_its_large_numbers():
    own = "(sites {(* 100 (site)) (- 5000 (site))})"
    assert truth(
        f"(all Sites (sites Board) if:(and (is In (* 100 (site)) {own}) (= 2 (count Sites in:{own}))))"
    )


def test_a_region_holds_remembered_values():
    end = "(if (is In 800 (sites (values Remembered))) (result Mover Win))"
    position = Position(placing("(remember Value (* 100 (last To)))"), board="(square 3)", end=end)
    assert position.play("A1 B3 A2").ranks is None
    assert position.play("C3").ranks == (2, 1)


def test_simultaneous_moves_have_any_number_of_actions_and_late_consequences():
    actions = "(apply (forEach Value min:1 max:900 (addScore P1 1)))"
    late = "(forEach Value min:1 max:70 (addScore P2 1 (then (addScore P2 100) applyAfterAllMoves:True)))"
    text = describe(f"(do {late} next:(move Add (to 0 {actions})))")
    state = ludemes.load(parse(text.replace("(equipment", "(mode Simultaneous) (equipment"))).start()
    for _ in range(2):
        state = state.play(state.moves()[0])
    assert state.scores == (900, 7070)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("effect", "complaint"),
    [
        ("(while True (remember Value 1))", "still going after 10,000 rounds"),
        (
            "(while True (forEach Value min:0 max:99 (remember Value 1)))",
            "values grew beyond the limit of 250,000",
        ),
        (
            "(forEach Value min:1000 max:99999 (set Pending (value)))",
            "not sites grew beyond the limit of 10,000",
        ),
        (
            "(forEach Site (sites Board) (add (piece 1) (to (site)) count:9999 stack:True))",
            "limit of 250,000 pieces",
        ),
        ("(add (piece 1) (to 0) count:40000 stack:True)", "a stack grew beyond the limit of 32,767"),
        ("(forEach Value min:0 max:999999999 (addScore P1 (value)))", "too many moves.* limit of 64 MB"),
        ("(set Score P1 (count Sites in:(sites {0 (+ 16777215 (count Moves))})))", "limit of 16,777,215"),
        (
            "(set Score P1 (max (results from:(sites Board) to:(sites Board) 1)))",
            "limit of 1,000,000 numbers",
        ),
    ],
)
def test_a_rule_that_runs_wild_meets_a_named_limit(effect, complaint):
    game = load(f"(or (move Add (to 0) (then {effect})) (move Add (to 1)))", board="(square 32)")
    start = game.start()
    wild, tame = start.moves()
    with pytest.raises(RuleFault, match=complaint):
        start.play(wild)
    assert len(start.play(tame).pieces()) == 1


@pytest.mark.parametrize(
    "around", ["(move Select {})", "(append (select {}))", "(do (set Var 1) next:(move Select {}))"]
)
def test_the_last_moves_levels_may_be_high(around):
    """As Ludii 1.3.12 plays it."""
    report = "(and (set Score P1 (last LevelFrom)) (set Score P2 (last LevelTo)))"
    move = around.format("(from 0 level:298) (to 1 level:200)")
    play = f"(or {{ {move} }} (then {report}))"
    parts = {
        "board": "(board (square 2) largeStack:True)",
        "start": '(place Stack "Disc1" (sites {0 1}) count:300)',
        "end": "(if (= (score P1) (+ 98 (score P2))) (result P1 Win))",
    }
    position = Position(play, **parts).play("A1-B1")
    assert position.scores == (298, 200)
    assert position.game.playouts(1).plies.tolist() == [1]


def test_a_number_far_beyond_the_board_is_not_taken_for_a_site():
    game = load("(move Add (to (sites {(+ 65539 (count Moves))})))")
    for play in (game.start().moves, lambda: game.playouts(1)):
        with pytest.raises(RuleFault, match="site beyond the limit of 32,767"):
            play()


def test_max_moves_follows_a_long_turn_and_refuses_an_endless_one():
    def longest(moves):
        again = f"(then (if (< (count Moves) {moves}) (moveAgain)))"
        first = f"(or (move Add (to 0) {again}) (move Add (to 1)))"
        play = f"(if (= 0 (count Moves)) (max Moves {first}) (move Add (to 0) {again}))"
        return [move.target for move in load(play).start().moves()]

    assert longest(1000) == [0]
    with pytest.raises(RuleFault, match="limit of 1,000 moves"):
        longest(99_999)


def test_hundreds_of_pieces_leave_a_stack_at_the_end_of_the_turn():
    marks = "(forEach Value min:1 max:300 (remove 0 at:EndOfTurn))"
    parts = {"board": "(board (square 2) largeStack:True)", "start": '(place Stack "Disc1" 0 count:302)'}
    assert len(Position(f"(move Select (from 0) (then {marks}))", **parts).play("A1").state.pieces()) == 2


def test_a_state_is_left_behind_high_in_a_stack():
    """As Ludii 1.3.12 plays it."""
    refill = '(move (from 0 level:6) (to 1) (then (add (piece "Disc1") (to 0))))'
    start = '(place Stack "Disc1" 0 count:7)'
    position = Position(f"(do (set State at:0 level:6 2) next:{refill})", start=start).play("A1-B1")
    assert [piece.state for piece in position.state.pieces()] == [0, 0, 0, 0, 0, 0, 2, 2]
