from collections import Counter

import pytest

import ludemes
from tests.playing import Position, labels, load, region, value

BOARD = """(board (rectangle 2 4) {
    (track "Road1" "0,E,N,W2,End" P1) (track "Road2" "7,W" P2) (track "Ring" {0 1 5 4} loop:True) })"""
MAPS = """(piece "Disc" Each)
    (map "Far" {(pair 1 6) (pair 9000 2) (pair 3 0) (pair 4 Off) (pair 1 7)})
    (map {(pair P1 LastSite) (pair P2 "Disc2") (pair "B2" "C1") (pair 6 "A2")})
    (map "Lists" {10 11} {20 21})"""
VARYING = "(+ {} (count Moves))"
"""The same number, but not known when the game compiles."""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "expected"),
    [
        ("(trackSite Move from:2 steps:2)", 7),
        ("(trackSite Move from:2 steps:-2)", 2),
        ("(trackSite Move from:5 steps:1)", -2),
        ("(trackSite Move from:5 steps:2)", -1),
        ("(trackSite Move from:4 steps:0)", -1),
        ("(trackSite Move from:7 Next steps:3)", 4),
        ('(trackSite Move from:7 "Road" steps:3)', -2),
        ('(trackSite Move from:7 "Road2" steps:3)', 4),
        ('(trackSite Move from:5 "Ring" steps:11)', 1),
        ('(trackSite Move from:3 "Ring" steps:2)', 5),
        ("(trackSite Move from:1 (player (+ 40 (mover))) steps:1)", 5),
        ("(trackSite EndSite Mover)", -2),
        ("(trackSite EndSite Next)", 4),
        ('(trackSite EndSite "Missing")', -2),
        ("(trackSite FirstSite P2)", 7),
        ("(trackSite FirstSite P2 from:5 if:(< 5 (to)))", 7),
        ("(trackSite FirstSite P2 from:0)", -1),
        ("(trackSite FirstSite P2 if:(< 7 (to)))", -1),
        ("(count StepsOnTrack 1 6)", 4),
        ("(count StepsOnTrack P2 5 6)", 3),
        ("(count StepsOnTrack P2 5 0)", -1),
    ],
)
def test_numbers_along_tracks(number, expected):
    assert value(number, board=BOARD) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "key", "expected"),
    [
        ('"Far"', 1, 7),
        ('"Far"', 9000, 2),
        ('"Far"', 3, 0),
        ('"Far"', 4, 4),
        ('"Far"', 2, 2),
        ("", 2, 2),
        ("", 5, 2),
        ('"Map"', 6, 4),
        ('"Lists"', 11, 21),
        ('"Lists"', 12, 12),
    ],
)
def test_a_map_gives_the_value_or_else_the_key(name, key, expected):
    for given in (key, VARYING.format(key)):
        assert value(f"(mapEntry {name} {given})", board=BOARD, equipment=MAPS) == expected


def test_a_map_needs_a_value_for_each_key():
    with pytest.raises(ludemes.LudemeError, match="2 keys and 1 values"):
        load(equipment='(piece "Disc" Each) (map {1 2} {3})')


@pytest.mark.parametrize(
    ("sites", "expected"),
    [
        ("(sites Track)", "A1 B1 A2 B2"),
        ("(sites Track Next)", "A2 B2 C2 D2"),
        ('(sites Track "Road2" to:6)', "C2 D2"),
        ("(sites Track Mover from:6 to:1)", "C2 B2 A1 B1"),
        ("(sites Track Mover from:4)", ""),
    ],
)
def test_sites_of_a_track(sites, expected):
    assert region(sites, board=BOARD) == labels(expected)


def test_a_piece_on_a_crossing_knows_which_visit_it_is_on():
    game = Position(
        "(forEach Piece (move (from) (to (trackSite Move steps:1))))",
        board='(board (square 3) (track "Eight" {3 4 5 8 7 4 1}))',
        players="1",
        equipment='(piece "Disc" P1)',
        Disc="A2",
    )
    assert game.play("A2-B2").moves == {"B2-C2"}
    assert game.play("B2-C2 C2-C3 C3-B3 B3-B2").moves == {"B2-B1"}


def test_a_stacked_piece_that_is_sent_back_can_start_again():
    play = "(forEach Piece (move (from) (to (trackSite Move steps:1))))"
    back = "(then (if (= (count Moves) 1) (fromTo (from (last To)) (to 0))))"
    game = Position(
        play[:-1] + back + ")",
        board='(board (square 2) (track "Lap" {0 1 3 2 0}))',
        players="1",
        equipment='(piece "Disc" P1)',
        start='(place Stack "Disc" 0)',
    )
    assert game.play("A1-B1").moves == {"A1-B1"}


def test_first_move_on_track_stops_at_the_first_site_with_a_move():
    play = '(firstMoveOnTrack "Road" Next (if (is Empty (site)) (move Add (to (site)))))'
    assert Position(play, board=BOARD, Disc1="D2").moves == {"C2"}


def test_max_distance_keeps_every_move_and_says_so():
    game = Position('(max Distance "Ring" (move Add (to (sites Track))))', board=BOARD)
    assert game.moves == labels("A1 B1 A2 B2")
    assert any("rules out no move" in warning for warning in game.game.warnings)


def test_a_slide_follows_its_track_and_captures_where_it_stops():
    play = """(forEach Piece (move Slide "Road1"
        (to if:(is Enemy (who at:(to))) (apply if:(is Empty (to)) (remove (to))))))"""
    game = Position(play, board=BOARD, Disc1="C1", Disc2="C2")
    assert game.moves == labels("C1-D1 C1-D2 C1-C2")
    assert game.play("C1-C2").pieces == {"C2": "Disc1"}


def test_a_slide_on_all_tracks_must_round_a_loop():
    play = '(forEach Piece (move Slide "AllTracks" (to if:(is Enemy (who at:(to))) (apply if:False))))'
    game = Position(play, board='(board (square 3) (track "T" {0 1 2 2 5 8}))', Disc1="B1", Disc2="C3")
    assert game.moves == {"B1-C3"}
    game = Position(play, board='(board (square 3) (track "T" {0 1 2 5 5 8}))', Disc1="B1", Disc2="C2")
    assert game.moves == {"pass"}


def test_an_end_rule_tests_each_track():
    end = "(forEach Track if:(and (= (track) 1) (is In (last To) (sites Track))) (result Mover Win))"
    game = Position(board=BOARD, end=end)
    assert game.play("A1").ranks is None
    assert list(game.play("C2").ranks) == [2, 1]


def offered(play, seeds):
    game = load(play, board="(square 2)")
    return [[move.target for move in game.start(seed=seed).moves()] for seed in range(seeds)]


def test_random_branches_follow_their_weights():
    rules = "{(move Add (to 0)) (move Add (to 1)) (move Add (to 2))}"
    drawn = Counter(only for (only,) in offered(f"(random {{3 0 1}} {rules})", 400))
    assert set(drawn) == {0, 2}
    assert 260 < drawn[0] < 340


def test_random_moves_are_drawn_with_replacement():
    draws = offered("(random (move Add (to (sites Empty))) num:2)", 200)
    assert {len(draw) for draw in draws} == {2}
    assert len(set(map(tuple, draws))) == 16


def test_random_sites_are_all_different():
    drawn = Counter(map(tuple, offered("(move Add (to (sites Random num:2)))", 300)))
    assert set(drawn) == {(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)}
    assert min(drawn.values()) > 25
