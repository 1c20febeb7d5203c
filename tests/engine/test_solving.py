"""The solver against plain minimax, on games that are built to fool its table and its use of symmetry."""

import random
from functools import cache
from pathlib import Path

import pytest

import engine
import ludemes
from engine.errors import InvalidType, InvalidValue
from engine.inspection import field_of
from engine.solving.prover import Prover
from tests.playing import PLACE, Position, load

SOLVED = Path(__file__).parent / "solved"
LINE = "(if (is Line 3) (result Mover Win))"
PAIR = "(if (is Line 2 Orthogonal) (result Mover Loss))"
STUCK = "(if (no Moves Next) (result Mover Win))"
STEP = '(piece "Disc" Each (move Step {} (to if:(is Empty (to)))))'
APART = "(move Add (to (sites Empty) if:(not (is In (to) (sites Around {} Orthogonal)))))"
SIDES = (
    '(piece "Disc" Each) (regions P1 {(sites Top) (sites Bottom)}) (regions P2 {(sites Left) (sites Right)})'
)
AGAIN = "(move Add (to (sites Empty)) (then (if (is Line 2 Orthogonal) (moveAgain))))"
TAKE_IN_TURN = "(remove (sites Around (last To) Enemy) (then (if (is Full) (moveAgain))))"
DROP = "(move Add (to (sites Empty) if:(or (is In (to) (sites Bottom)) (is Occupied (ahead (to) S)))))"


def wins_if(condition):
    return f"(if {condition} (result Mover Win)) {LINE}"


# Each has the number of symmetries that can be proved of its rules, on a board of 3 by 3.
FINITE = {
    "line": (7, {"end": LINE}),
    "losing pair": (7, {"end": PAIR}),
    "swap": (7, {"end": PAIR, "meta": "(swap)"}),
    "moving again": (7, {"play": AGAIN, "end": LINE}),
    "passing": (7, {"play": f"(or {PLACE} (move Pass))", "end": PAIR}),
    "both win": (7, {"end": "(if (is Line 3) (result All Win)) " + PAIR.replace("Orthogonal", "Diagonal")}),
    "both lose": (7, {"end": "(if (is Line 3) (result All Loss)) " + PAIR.replace("Orthogonal", "Diagonal")}),
    "alone": (7, {"players": "1", "end": f"{PAIR} (if (= (count Pieces Mover) 5) (result Mover Win))"}),
    "apart": (7, {"play": APART.format("(sites Occupied by:Next)"), "end": STUCK}),
    "gravity": (1, {"play": DROP, "end": LINE}),
    "sides": (3, {"equipment": SIDES, "end": "(if (is Connected Orthogonal Mover) (result Mover Win))"}),
    # Ludii finds no line to the north from the top row, so these two lack the half turn.
    "upright lines": (1, {"end": "(if (is Line 2 N) (result Mover Win))"}),
    "one corner": (1, {"end": wins_if("(and (is Line 2) (is In (last To) (sites {0})))")}),
    "rising line": (1, {"end": "(if (is Line 2 NE) (result Mover Loss))"}),
    "one site": (0, {"end": wins_if("(and (= (count Moves) 7) (= (last To) 5))")}),
    "site as amount": (0, {"end": wins_if("(and (is Line 2) (> (last To) 6))")}),
    "amount as site": (0, {"end": wins_if("(and (is Line 2) (is Empty (count Pieces Mover)))")}),
    "last move": (0, {"play": APART.format("(last To)"), "end": LINE}),
    "memory": (
        0,
        {
            "play": "(move Add (to (sites Empty)) (then (set Var (+ (var) (* (last To) (count Moves))))))",
            "end": wins_if("(= (% (var) 11) 3)"),
        },
    ),
    "ordered effects": (
        0,
        {
            "play": f"(move Add (to (sites Empty)) (then {TAKE_IN_TURN}))",
            "end": wins_if("(> (count Moves) 6)"),
        },
    ),
    "no repetition": (
        0,
        {
            "board": "(rectangle 2 2)",
            "play": "(forEach Piece)",
            "equipment": STEP.format("Orthogonal"),
            "meta": "(no Repeat Positional)",
            "end": STUCK,
            "Disc1": "A1",
            "Disc2": "B1",
        },
    ),
}
WALKS = {"play": "(forEach Piece)", "board": "(rectangle 2 3)", "equipment": STEP.format("Orthogonal")}
ENDLESS = {
    "blocking": WALKS | {"end": STUCK, "Disc1": "A1 C2", "Disc2": "B1 B2"},
    "blocking three": WALKS | {"end": STUCK, "Disc1": "A1 C2", "Disc2": "A2 B1 C1"},
    "keeping apart": WALKS | {"end": PAIR.replace("Orthogonal", "N"), "Disc1": "A1 C2", "Disc2": "B1 A2"},
    "joining": WALKS
    | {
        "board": "(rectangle 2 4)",
        "end": "(if (is Line 2 N) (result Mover Win))",
        "Disc1": "A1 D2",
        "Disc2": "D1 A2",
    },
}


def seat(state):
    return field_of(state, "seats")[state.mover]


def result(state):
    """For the mover of a finished game."""
    if len(state.ranks) == 1:
        return 1 if state.ranks == (1,) else -1
    own, other = state.ranks[state.mover - 1], state.ranks[2 - state.mover]
    return (own < other) - (own > other)


def for_mover(state, after, value):
    return value if seat(after) == seat(state) else -value


@cache
def minimax(state):
    return result(state) if state.over else max(move_values(state))


def move_values(state):
    return tuple(for_mover(state, after := state.play(move), minimax(after)) for move in state.moves())


def check(state, value, values):
    solution = engine.solve(state, line=True)
    assert solution.value == value
    assert engine.solve_moves(state) == values
    assert values[state.moves().index(solution.move)] == value
    end = state
    for move in solution.line:
        end = end.play(move)
    assert for_mover(state, end, result(end)) == value if end.over else value == 0
    assert solution.plies is None or len(solution.line) <= solution.plies


@pytest.mark.slow
@pytest.mark.parametrize("name", FINITE)
def test_values_moves_and_lines_agree_with_minimax(name):
    symmetries, parts = FINITE[name]
    with load(**{"board": "(square 3)"} | parts) as game:
        assert len(game._program.symmetries()) == symmetries
        rng = random.Random(0)
        for _ in range(4):
            state = game.start()
            while not state.over and state.plies < 4:
                state = state.play(rng.choice(state.moves()))
            if state.over:
                assert engine.solve(state) == engine.Solution(
                    result(state), plies=0 if result(state) else None
                )
            else:
                check(state, minimax(state), move_values(state))
    minimax.cache_clear()


@pytest.mark.parametrize("end", [PAIR, "(if (is Line 2 Orthogonal) (result Mover Win))"])
def test_the_value_is_for_the_seat_that_moves_when_it_may_swap(end):
    start = load(board="(rectangle 1 5)", meta="(swap)", end=end).start()
    for state in (start, start.play(start.moves()[2])):
        check(state, minimax(state), move_values(state))


@pytest.mark.slow
@pytest.mark.parametrize("name", ENDLESS)
def test_games_with_cycles_agree_with_retrograde_analysis(name):
    def place(state):
        return state.pieces(), state.mover, state.ranks

    start = load(**ENDLESS[name]).start()
    states, successors, waiting = {place(start): start}, {}, [start]
    while waiting:
        state = waiting.pop()
        successors[place(state)] = following = [state.play(move) for move in state.moves()]
        waiting += [after for after in following if states.setdefault(place(after), after) is after]
    values = {key: result(state) if state.over else 0 for key, state in states.items()}

    def options(key):
        return tuple(for_mover(states[key], after, values[place(after)]) for after in successors[key])

    while changes := {
        key: max(options(key)) for key in states if options(key) and max(options(key)) != values[key]
    }:
        values |= changes
    for key in [key for key in states if options(key)][:: len(states) // 3 + 1]:
        check(states[key], values[key], options(key))


@pytest.mark.parametrize("extra", [{"meta": "(swap)"}, {"end": "(if (all Passed) (result P1 Win))"}])
def test_positions_recur_though_a_rule_looks_for_the_first_moves(extra):
    walkers = WALKS | {"end": STUCK, "Disc1": "A1", "Disc2": "C2"}
    plain, start = load(**walkers).start(), load(**walkers | extra).start()
    assert engine.solve(start, 10**7).value == engine.solve(plain).value == 0
    assert engine.count_positions(start) < 3 * engine.count_positions(plain)


def test_a_position_that_repeats_on_one_line_may_be_won_on_another(monkeypatch):
    """Players walk along arrows, and whoever is stuck loses. The circle through 24 is met before its way out."""
    # The search for short wins would hide a mistake about repeated positions.
    monkeypatch.setattr(Prover, "_spent", lambda _, search: (search.deepens, search.pace.fuel))
    arrows = {2: "12 24", 12: "7 0", 7: "24", 24: "1", 1: "12", 0: "3", 3: "4", 4: ""}
    choices = "(sites {2})"
    for site, ends in arrows.items():
        choices = f"(if (= (var) {site}) (sites {{{ends}}}) {choices})"
    start = load(f"(move Select (from {choices}) (then (set Var (last To))))", end=STUCK).start()
    assert engine.solve(start.play(start.moves()[0])).value == -1


def test_a_win_that_would_come_after_the_limit_on_turns_is_not_claimed():
    racers = {"Disc1": "A1", "Disc2": "E5", "end": "(if (is In (last To) (sites {2})) (result P1 Win))"}
    state = load(**WALKS | {"board": "(square 5)"} | racers).start()
    assert engine.solve(state).value == 1
    shuffle = [(0, 5), (24, 23), (5, 0), (23, 24)]
    while state.plies < 2498:
        state = state.play(next(m for m in state.moves() if (m.source, m.target) == shuffle[state.plies % 4]))
    assert minimax(state) == 0
    assert engine.solve(state, 10**8).value in (0, None)


def test_a_short_win_on_a_large_board_takes_little_fuel():
    solution = engine.solve(load(board="(square 7)", end=LINE).start(), 3 * 10**8, line=True)
    assert (solution.value, len(solution.line)) == (1, 5)


def test_fuel_bounds_the_search_and_is_the_same_each_time():
    start, reports = ludemes.load(SOLVED / "connect-four-4x4.lud").start(), []
    solution = engine.solve(start, progress=lambda fuel: reports.append((fuel, start.play(start.moves()[0]))))
    assert solution == engine.solve(start)
    assert 0 < reports[0][0] < reports[-1][0] <= solution.fuel
    for fuel in (0, 1000, solution.fuel // 10):
        assert engine.solve(start, fuel) == engine.Solution(None, fuel=fuel)
    assert engine.solve_moves(start, 1000) == (None,) * 4


def test_an_interruption_leaves_the_game_usable():
    def interrupt(_):
        raise KeyboardInterrupt

    start = load(end=LINE).start()
    for search in (
        engine.solve,
        engine.count_positions,
        lambda state, progress: engine.perft(state, 9, progress),
    ):
        with pytest.raises(KeyboardInterrupt):
            search(start, progress=interrupt)
    assert engine.solve(start).value == 1


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"players": "3"}, "one or two players"),
        ({"players": "2) (mode Simultaneous"}, "choose at once"),
        ({"play": "(move Add (to (sites Random (sites Empty))))"}, "without chance"),
    ],
)
def test_games_without_an_exact_value_are_refused(parts, cause):
    with pytest.raises(InvalidValue, match=cause):
        engine.solve(load(**parts).start())


def test_wrong_arguments_are_refused():
    game = load()
    with pytest.raises(InvalidType, match=r"game\.start\(\)"):
        engine.solve(game)
    with pytest.raises(InvalidValue, match="negative"):
        engine.perft(game.start(), -1)
    with pytest.raises(InvalidType, match="whole number"):
        engine.solve(game.start(), 0.5)


def test_a_rule_that_fails_in_some_line_is_reported():
    with pytest.raises(engine.RuleFault):
        engine.solve(load(end="(if (= (/ 6 (- 3 (count Moves))) 1) (result Mover Win))").start())


@pytest.mark.parametrize("name", ["passing", "moving again", "swap", "no repetition"])
def test_perft_counts_what_states_list(name):
    states = [Position(**{"board": "(rectangle 2 2)"} | FINITE[name][1]).state]
    start = states[0]
    for depth in range(7):
        assert engine.perft(start, depth) == len(states)
        states = [state.play(move) for state in states for move in state.moves()]
