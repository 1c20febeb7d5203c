import pytest

from engine import RuleFault
from ludemes import LudemeError
from tests.playing import PLACE, Position, load

FIRST, SECOND, DRAWN = (1, 2), (2, 1), (1.5, 1.5)


def wins(condition, move, **parts):
    return Position(end=f"(if {condition} (result Mover Win))", **parts).play(move).ranks == FIRST


@pytest.mark.slow
@pytest.mark.parametrize(
    ("condition", "pieces", "expected"),
    [
        ("(is Line 3)", "B2 D4", True),
        ("(is Line 3)", "B2 E5", False),
        ("(is Line 3 Orthogonal)", "B2 D4", False),
        ("(is Line 3)", "A3 B3 D3", True),
        ("(is Line 3 exact:True)", "A3 B3 D3", False),
        ("(is Line 4 exact:True)", "A3 B3 D3", True),
        ("(is Line 3 contiguous:False)", "A3 E3", True),
        ("(is Line 3 if:(is In (to) (sites Inner)))", "A3 B3", False),
        ("(is Line 3 through:0)", "A1 B1 C1", True),
        ("(is Line 3 throughAny:(sites Top) what:1)", "C5 D5 E5", True),
        ("(is Line 3 Next)", "B3 D3", False),
        ("(is Line (count Pieces Mover))", "B3 D3", True),
    ],
)
def test_lines(condition, pieces, expected):
    assert wins(condition, "C3", Disc1=pieces) is expected


def test_a_line_of_mixed_pieces_needs_a_role_or_a_list():
    parts = {"equipment": '(piece "Disc" Each) (piece "Star" Each)', "Star1": "A1", "Disc1": "B1"}
    assert not wins("(is Line 3)", "C1", **parts)
    assert wins("(is Line 3 Mover)", "C1", **parts)
    assert wins("(is Line 3 whats:{1 3})", "C1", **parts)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("(is Connected {(sites Top) (sites Bottom)})", True),
        ("(is Connected Orthogonal {(sites Top) (sites Bottom)})", False),
        ("(is Connected {(sites Top) (sites Bottom) (sites Right)})", False),
        ("(is Connected 2 {(sites Top) (sites Bottom) (sites Right)})", True),
        ("(is Connected {(sites Top) (sites Around (sites Occupied by:Next))})", True),
        ("(is Connected 3 Sides)", True),
        ("(is Connected 2 SidesNoCorners)", False),
        ("(is Connected 2 Corners)", False),
        ("(is Connected Mover)", True),
        ("(is Connected Next)", False),
    ],
)
def test_connections(condition, expected):
    equipment = '(piece "Disc" Each) (regions P1 {(sites Top) (sites Bottom)}) (regions P2 {(sites Left) (sites Top)})'
    assert wins(condition, "C3", equipment=equipment, Disc1="A1 B2 C4 C5", Disc2="B1") is expected


@pytest.mark.parametrize(
    ("condition", "own", "other", "expected"),
    [
        ("(is Loop)", "B3 D3 C4", "", True),
        ("(is Loop)", "B3 D3", "", False),
        ("(is Loop)", "B3 D3 C4", "C3", True),
        ("(is Loop)", "B3 D3", "C4", False),
        ("(is Loop surround:Next)", "B3 D3 C4", "", False),
        ("(is Loop surround:Next)", "B3 D3 C4", "C3", True),
        ("(is Loop)", "B1 D1", "", False),
    ],
)
def test_loops(condition, own, other, expected):
    assert wins(condition, "C2", Disc1=own, Disc2=other) is expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("end", "ranks"),
    [
        ("(if True (result Mover Loss))", SECOND),
        ("(if True (result Next Win))", SECOND),
        ("(if True (result Mover Draw))", DRAWN),
        ("(if True (result All Win))", (1, 1)),
        ("(if True (result All Loss))", (2, 2)),
        ("(if True (result Mover Win)) (if True (result Mover Loss))", FIRST),
        ("(if True (result Mover Win)) (if True (byScore {(score P2 1)}))", SECOND),
        ("(if True (byScore {(score P2 1)} misere:True))", FIRST),
        ("(if True (byScore))", DRAWN),
        ("(if True {(if False (result P1 Win)) (if True (result P2 Win))} (result All Draw))", SECOND),
        ("(if True {(if False (result P1 Win))} (result All Draw))", DRAWN),
        ("(forEach NonMover if:(no Pieces Player) (result Player Loss))", FIRST),
        ("(if False (result Mover Win))", None),
    ],
)
def test_results(end, ranks):
    assert Position(end=end).play("A1").ranks == ranks


def test_with_more_players_the_game_goes_on_without_those_who_have_left():
    end = "(if (= (last To) 0) (result Mover Loss)) (if (= (last To) 1) (result Mover Win))"
    position = Position(players="4", end=end).play("C3 A1 B1 D4")
    assert (position.ranks, position.mover) == (None, 1)
    assert position.play("E5").mover == 4


def test_players_who_lose_together_share_a_rank():
    end = "(forEach NonMover if:True (result Player Loss))"
    assert Position(players="3", end=end).play("A1").ranks == (1, 2.5, 2.5)


def test_a_player_with_no_move_passes_and_a_round_of_passes_is_a_draw():
    position = Position(board="(square 1)").play("A1 pass")
    assert position.ranks is None
    assert (position.play("pass").ranks, position.state.ending) == (DRAWN, "everyone passed")
    assert Position(board="(square 1)", meta="(passEnd NoEnd)").play("A1 pass pass pass").ranks is None
    assert (
        Position(board="(square 1)", end="(if (all Passed) (result Mover Win))").play("A1 pass pass").ranks
        == FIRST
    )


def test_no_moves_looks_ahead_for_the_next_player_and_back_for_others():
    assert (
        Position(board="(square 1)", end="(if (no Moves Next) (result Mover Win))").play("A1").ranks == FIRST
    )
    position = Position(board="(square 1)", end="(if (no Moves Mover) (result Mover Win))").play("A1")
    assert position.ranks is None
    assert position.play("pass").ranks == SECOND


def test_swap_is_offered_once_and_the_same_colour_moves_again():
    position = Position(meta="(swap)")
    assert "swap" not in position.moves
    assert (position.play("A1 swap").mover, position.pieces) == (2, {"A1": "Disc1"})
    assert "swap" not in position.moves
    assert position.game.quirks == ()


def test_a_swap_in_the_middle_of_a_turn_is_noted_as_a_quirk():
    position = Position("(move Add (to (sites Empty)) (then (moveAgain)))", meta="(swap)", Disc1="E5")
    assert "middle of a turn" in position.play("A1 swap").game.quirks[0]


def test_each_player_changes_phase_on_their_own():
    phases = f"""(phase "Open" (play (move Add (to (sites Corners)))) (nextPhase Mover "Rest"))
        (phase "Rest" (play {PLACE}) (end (if (= (last To) 12) (result Mover Win))))"""
    position = Position(phases=phases).play("A1")
    assert len(position.moves) == 4
    assert len(position.play("E5").moves) == 23
    assert position.play("C3").ranks == FIRST


@pytest.mark.parametrize(
    ("parts", "complaint"),
    [
        ({"phases": f'(phase "Open" (play {PLACE}) (nextPhase "Opne"))'}, 'did you mean "Open"'),
        ({"Disk1": "A1"}, 'did you mean "Disc1"'),
        ({"Disc1": "Z9"}, 'no site "Z9"'),
        ({"start": '(place "Disc" "Hand")'}, r"add \(hand Each\)"),
        ({"players": "17"}, "cannot have 17 players"),
        ({"equipment": '(piece "Disc" Mover)'}, "Mover cannot own"),
        ({"equipment": "(board (square 2))"}, "has 2 boards"),
        (
            {"equipment": '(regions "A" (sites "A"))', "end": '(if (is In 0 (sites "A")) (result P1 Win))'},
            "themselves",
        ),
    ],
)
def test_a_broken_reference_is_named(parts, complaint):
    with pytest.raises(LudemeError, match=complaint):
        load(**parts)


def test_an_end_rule_with_no_result_fails_only_when_it_holds():
    position = Position(end="(if (= (last To) 1))").play("A1")
    assert any("has no result" in warning for warning in position.game.warnings)
    with pytest.raises(RuleFault, match="has no result"):
        position.play("B1")
