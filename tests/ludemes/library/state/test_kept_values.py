import pytest

import engine
from tests.playing import PLACE, Position, labels, load


def placing(effect):
    return f"(move Add (to (sites Empty)) (then {effect}))"


def reading(effect, number, moves="A1", **parts):
    """A number as the end rules see it after the last of the moves, each of which has the effect."""
    end = f"(if (= (count Moves) {len(moves.split())}) (byScore {{(score P1 {number})}}))"
    return Position(placing(effect), end=end, **parts).play(moves).scores[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("effect", "number", "moves", "expected"),
    [
        ('(set Var "a" 5)', "(var)", "A1", -1),
        ('(and (set Var "a" 5) (set Var "b" 6))', '(var "a")', "A1", 5),
        ("(set Var (+ (var) 3))", "(var)", "A1 B1", 5),
        ("(set Var 4 (then (set Var)))", "(var)", "A1", -1),
        ("(set Var 1)", "(counter)", "A1 B1 C1", 1),
        ("(if (= (last To) 1) (set Counter 7))", "(counter)", "A1 B1 C1", 8),
        ("(set Value Mover (last To))", "(value Player P2)", "A1 C1 B1", 2),
        ("(set Value P1 3)", "(value Player 2)", "A1", -1),
        ("(set Pending (last To))", "(value Pending)", "B1 D1", 3),
        ("(set Pending)", "(value Pending)", "A1", 1),
        ("(and (set Pending 90000) (set Pending 90000))", "(value Pending)", "A1", 90000),
        ("(set Pending (sites Top))", "(value Pending)", "A1", 0),
        ("(set Pending (sites Top))", "(count Sites in:(sites Pending))", "A1", 5),
        ("(set Pot (+ (pot) 2))", "(pot)", "A1 B1", 4),
        ("(bet Mover (exact 9))", "(amount P1)", "A1", 9),
        ("(set Var 1)", "(nextPhase Mover (was Pass))", "A1", -1),
        ("(set Var 1)", "(nextPhase Mover True)", "A1", 0),
        ("(set Var 1)", "(count LegalMoves)", "A1 B1", 24),
        ("(if (= (count Moves) 2) (moveAgain))", "(prev MoverLastTurn)", "A1 B1 C1", 1),
        ('(and (note "hello") (note (last To)) (then (set Var (+ (var) 1))))', "(var)", "A1", 3),
    ],
)
def test_what_is_set_can_be_read(effect, number, moves, expected):
    assert reading(effect, number, moves) == expected


def test_pending_lasts_for_the_choice_of_one_move():
    play = f"(if (is Pending) (move Add (to (sites Pending))) {placing('(set Pending (sites Top))')})"
    position = Position(play).play("A1")
    assert position.targets == labels("A5 B5 C5 D5 E5")
    assert len(position.play("A5").targets) == 23


def test_a_then_that_ludii_never_runs_is_dropped_with_a_warning():
    effect = "(set Counter 0 (then (set Var 3)))"
    assert reading(effect, "(var)") == -1
    assert any("never runs" in warning for warning in load(placing(effect)).warnings)


FROM_MEMORY = '(forEach Value (values Remembered "m") (move Add (to (value)) (then {})))'


def test_forgetting_takes_one_occurrence():
    start = '(set RememberValue "m" (sites Bottom)) (set RememberValue "m" 1) (set RememberValue "m" 2 unique:True)'
    position = Position(FROM_MEMORY.format('(forget Value "m" (last To))'), start=start)
    assert len(position.state.moves()) == 6
    assert position.play("B1 C1").targets == labels("A1 B1 D1 E1")


def test_forgetting_all_with_no_name_empties_every_list():
    position = Position(FROM_MEMORY.format("(forget Value All)"), start='(set RememberValue "m" (sites Top))')
    assert position.play("A5").moves == {"pass"}


def test_a_list_that_never_stops_growing_is_a_named_fault():
    position = Position(placing('(forEach Value min:0 max:250000 (remember Value "m" (value)))'))
    with pytest.raises(engine.RuleFault, match='remembered values "m" grew beyond the limit of 250,000'):
        position.play("A1")


def test_any_event_triggers_a_player():
    end = '(if (is Triggered "other" P2) (result P2 Loss))'
    position = Position(placing('(if (= (last To) 1) (trigger "hit" Next))'), end=end)
    assert position.play("A1 C1").ranks is None
    assert position.play("B1").ranks == (1, 2)


@pytest.mark.parametrize(("votes", "over"), [((0, 1, 0), True), ((0, 1, 1), False), ((0, 0), False)])
def test_a_motion_needs_a_majority_of_a_complete_vote(votes, over):
    state = load(
        '(move Vote {"End" "Go on"})', players="3", end='(if (is Decided "End") (result All Draw))'
    ).start()
    for vote in votes:
        state = state.play(state.moves()[vote])
    assert state.over is over


def test_a_proposal_stands_until_the_vote():
    state = load(f'(if (is Proposed "End") (move Vote "No") (or (move Propose "End") {PLACE}))').start()
    counts = []
    for _ in range(4):
        counts.append(len(state.moves()))
        state = state.play(state.moves()[0])
    assert counts == [26, 1, 1, 26]
