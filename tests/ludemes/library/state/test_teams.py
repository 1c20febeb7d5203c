import pytest

from tests.playing import Position, labels, load, region, truth

TEAMS = {"players": "4", "start": "(set Team 1 {P1 P3}) (set Team 2 {P2 P4})"}
ONE_EACH = {"Disc1": "A5", "Disc2": "B5", "Disc3": "C5", "Disc4": "D5"}


@pytest.mark.parametrize(
    ("role", "expected"),
    [("Friend", "A5 C5"), ("Ally", "C5"), ("Enemy", "B5 D5"), ("Team2", "B5 D5"), ("TeamMover", "A5 C5")],
)
def test_roles_follow_teams(role, expected):
    assert region(f"(sites Occupied by:{role})", **TEAMS, **ONE_EACH) == labels(expected)


def test_a_team_mate_is_a_friend():
    third, fourth, nobody = "(+ 2 (mover))", "(+ 3 (mover))", "(- (mover) 1)"
    assert truth(f"(and (is Friend {third}) (is Enemy {fourth}))", **TEAMS)
    assert not truth(f"(or (is Enemy {third}) (is Friend {nobody}))", **TEAMS)
    assert not truth(f"(is Friend {third})", players="4")


def test_a_fixed_number_is_judged_before_there_are_teams_as_in_ludii():
    assert truth("(and (is Enemy 3) (not (is Friend 3)))", **TEAMS)


def test_a_team_wins_together():
    position = Position(end="(if (= (last To) 1) (result TeamMover Win))", **TEAMS)
    assert position.play("A1 B1").ranks == (3, 1, 3, 1)


def test_teams_change_in_play_and_can_be_gone_through():
    count = "(forEach Team (forEach (team) (addScore Player (size Array (team)))))"
    position = Position(f"(move Add (to (sites Empty)) (then (set Team 1 {{P2}} (then {count}))))", **TEAMS)
    assert position.play("A1").scores == (3, 3, 3, 1)


def test_the_next_player_can_be_chosen():
    state = load("(move Set NextPlayer {3 4 9})", players="4").start()
    assert [state.play(move).mover for move in state.moves()] == [3, 4]


def test_sixteen_players_leave_one_by_one():
    position = Position(players="16", end="(if True (result Mover Loss))")
    sites = [f"{column}{row}" for row in "123" for column in "ABCDE"]
    assert position.play(" ".join(sites)).ranks == tuple(range(16, 0, -1))


def test_payoffs_rank_everyone():
    end = "(if True (payoffs {(payoff Mover -0.5) (payoff P3 0.25)}))"
    assert Position(players="4", end=end).play("A1").ranks == (4, 2.5, 1, 2.5)


def test_swapping_players_keeps_the_colour_to_move():
    position = Position("(or (move Swap Players P1 P2) (move Add (to (sites Empty))))")
    assert position.play("A1 swap").mover == 2
