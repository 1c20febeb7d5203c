from pathlib import Path

import pytest

import ludemes
from ludemes.syntax import parse
from ludemes.syntax.define_library import DefineLibrary
from tests.playing import Position, describe, labels

NAMES = sorted(DefineLibrary(()).names)
PIECES = '(piece "Disc" Each) (piece "Rock" Neutral)'
SCORE_CAPTURE = "(then (addScore Mover 10))"
SCORE_MOVE = "(then (addScore Mover 1))"
TRACKS = '(board (square 3) {(track "Long" "0,E,N,End" P1) (track "Short" "0,N" P2)})'


def quiet(*play, **parts):
    """A position whose rules draw no warning."""
    position = Position(*play, **parts)
    assert not position.game.warnings
    return position


def moving(moves, **parts):
    """The first player's piece on C3, among a friend on B3, enemies on C4 and D4, and a neutral piece on D3."""
    return quiet(
        '(forEach Piece "Man")',
        players="{(player N) (player S)}",
        equipment=f'(piece "Man" Each {moves}) {PIECES}',
        **{"Man1": "C3", "Disc1": "B3", "Disc2": "C4 D4", "Rock0": "D3", **parts},
    )


def sites_where(test, **parts):
    return quiet(f"(move Select (from (forEach (sites Board) if:{test})))", **parts).targets


def test_every_define_expands_and_is_documented():
    page = (Path(__file__).parents[3] / "docs/reference/language.md").read_text(encoding="utf-8")
    own = '(define "Columns" 6) (define "PiecesOwnedBy" (score #1))'
    for name in NAMES:
        assert f'"{name}"' not in str(parse(f'{own} (game "G" ("{name}" 1 2 3 4))'))
        assert f"`{name}`" in page


@pytest.mark.parametrize(
    ("piece", "targets"),
    [
        ("Rook", "C4 C2 C1 D3 E3"),
        ("Bishop", "B4 A5 D4 B2 A1 D2 E1"),
        ("Queen", "C4 C2 C1 D3 E3 B4 A5 D4 B2 A1 D2 E1"),
        ("King", "B4 C4 D4 D3 B2 C2 D2"),
        ("Knight", "B5 D5 A4 E4 A2 E2 B1 D1"),
        ("Pawn", "D4"),
    ],
)
def test_chessmen_capture_enemies_and_are_blocked_by_friends(piece, targets):
    position = Position(
        "(forEach Piece)",
        players="{(player N) (player S)}",
        equipment=f'("Chess{piece}" "Man") (piece "Disc" Each)',
        Man1="C3",
        Disc1="B3",
        Disc2="C4 D4",
    )
    assert sorted(position.moves) == sorted(f"C3-{target}" for target in targets.split())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("piece", "enemy"),
    [("Rook", "C5"), ("Bishop", "E5"), ("Queen", "A3"), ("King", "D4"), ("Knight", "D5")],
)
@pytest.mark.parametrize(("removal", "score"), [(SCORE_CAPTURE, 11), ("~", 1)])
def test_chessmen_keep_the_removal_and_the_then_apart(piece, enemy, removal, score):
    # Only the then of the move itself sees C3, which is site 12, as (last From).
    equipment = f'("Chess{piece}" "Man" {removal} (then (addScore Mover (if (= (last From) 12) 1 100))))'
    position = quiet("(forEach Piece)", equipment=equipment, Man1="C3", Man2=enemy).play(f"C3-{enemy}")
    assert (position.pieces, position.scores[0]) == ({enemy: "Man1"}, score)


@pytest.mark.parametrize(("piece", "target"), [("King", "D4"), ("Knight", "D5")])
def test_a_king_or_knight_does_not_capture_a_neutral_piece(piece, target):
    equipment = f'("Chess{piece}" "Man" {SCORE_CAPTURE}) {PIECES}'
    position = quiet("(forEach Piece)", equipment=equipment, Man1="C3", Rock0=target)
    assert position.play(f"C3-{target}").scores[0] == 0


@pytest.mark.parametrize("target", ["C4", "B4", "C2"])
def test_a_pawn_has_its_further_moves_and_one_then_for_all(target):
    equipment = f'("ChessPawn" "Pawn" ("StepToEmpty" Backward) {SCORE_MOVE})'
    position = quiet("(forEach Piece)", equipment=equipment, Pawn1="C3", Pawn2="B4 B2")
    assert position.targets == labels("C4 B4 C2")
    assert position.play(f"C3-{target}").scores[0] == 1


def test_two_players_face_each_other():
    text = describe(
        "(forEach Piece)", equipment='(piece "Disc" Each "StepForwardToEmpty")', Disc1="A3", Disc2="E3"
    )
    game = ludemes.load(parse(text.replace("(players 2)", '"TwoPlayersNorthSouth"')))
    (first,) = game.start().moves()
    (second,) = game.start().play(first).moves()
    assert [game.board.label(move.target) for move in (first, second)] == ["A4", "E2"]


@pytest.mark.parametrize(("size", "sites"), [("3", 9), ("3 5", 15)])
def test_an_alquerque_board_has_diagonals_at_every_other_vertex(size, sites):
    board = ludemes.load(parse(describe().replace("(board (square 5))", f'("AlquerqueBoard" {size})'))).board
    neighbours = {board.label(site): len(board.steps(site, "Adjacent")) for site in range(len(board))}
    assert len(board) == sites
    assert [neighbours[label] for label in ("A1", "B1", "A2", "B2")] == [3, 3, 3, 8]


def test_an_alquerque_graph_has_rows_then_columns():
    board = quiet(board='(board ("AlquerqueGraph" 3 5) use:Vertex)').game.board
    assert board.label(len(board) - 1) == "E3"


def test_a_turn_is_new_until_the_mover_moves_again():
    position = quiet(
        """(or (if "NewTurn" (move Select (from 0) (then (moveAgain))))
               (if "SameTurn" (move Select (from 1))))"""
    )
    assert position.moves == {"A1"}
    assert position.play("A1").moves == {"B1"}
    assert position.play("B1").moves == {"A1"}


@pytest.mark.parametrize(
    ("test", "sites"),
    [
        ('("IsFriendAt" (site))', "A1 D1"),
        ('("IsEnemyAt" (site))', "B1"),
        ('("IsFriendAt" (site) level:0)', "A1"),
        ('("IsEnemyAt" (site) level:0)', "B1 D1"),
        ('("IsPieceAt" "Disc" P2 (site))', "B1 D1"),
        ('("IsPieceAt" "Disc" P1 (site) level:1)', "D1"),
    ],
)
def test_whose_piece_is_on_a_site(test, sites):
    stacks = {"A1": '"Disc1"', "B1": '"Disc2"', "C1": '"Rock0"', "D1": '"Disc2" "Disc1"'}
    start = " ".join(f'(place Stack items:{{{items}}} coord:"{site}")' for site, items in stacks.items())
    assert sites_where(test, equipment=PIECES, start=start) == labels(sites)


@pytest.mark.parametrize("kind", ["Cell", "Vertex"])
def test_a_hand_is_empty_only_if_all_its_cells_are(kind):
    position = quiet(
        '(or (if ("HandEmpty" P1) (move Select (from 0))) (if ("HandEmpty" P2) (move Select (from 1))))',
        board=f"(board (square 3) use:{kind})",
        equipment='(piece "Disc" Each) (hand Each size:2)',
        start='(place "Disc1" Cell (handSite P1 1))',
    )
    assert position.moves == {"B1"}


@pytest.mark.parametrize(
    ("more", "checked"), [("", True), ('at:(coord "B2")', False), ('("StepToEnemy" (from 4))', False)]
)
def test_check_where_a_piece_is_or_would_be(more, checked):
    position = quiet(
        f'(if (is Mover P1) (if ("IsInCheck" "King" P1 {more}) (move Select (from 0))) (forEach Piece))',
        equipment='(piece "King" Each) ("ChessRook" "Rook")',
        King1="A1",
        Rook2="E1",
    )
    assert position.moves == {"A1" if checked else "pass"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("moves", "targets"),
    [
        ('"StepToEmpty"', "B4 B2 C2 D2"),
        ('("StepToEmpty" Orthogonal)', "C2"),
        ('"StepForwardToEmpty"', ""),
        ('"StepToEnemy"', "C4 D4"),
        ('("StepToNotFriend" Orthogonal)', "C4 D3 C2"),
        ('"HopCapture"', "C5 E5"),
        ('("HopCapture" (from 11) NE)', "D5"),
        ('("LeapCapture" {{F}})', "C4 D3 C2"),
        ('("LeapCapture" "KnightWalk")', "B5 D5 A4 E4 A2 E2 B1 D1"),
        ('("SlideCapture" Orthogonal)', "C4 C2 C1"),
        ('("SlideCapture" Diagonal (between (max 1)))', "B4 D4 B2 D2"),
    ],
)
def test_where_a_piece_may_go(moves, targets):
    assert moving(moves).targets == labels(targets)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("moves", "target", "taken", "score"),
    [
        (f'("StepToEmpty" ~ {SCORE_MOVE})', "C2", "", 1),
        (f'("StepToEnemy" ~ {SCORE_MOVE})', "C4", "C4", 1),
        (f'("StepToNotFriend" ~ {SCORE_MOVE})', "D3", "D3", 1),
        (f'("HopCapture" ~ ~ {SCORE_MOVE})', "C5", "C4", 1),
        (f'("LeapCapture" {{{{F}}}} {SCORE_CAPTURE} {SCORE_MOVE})', "C4", "C4", 11),
        (f'("SlideCapture" ~ ~ {SCORE_CAPTURE} {SCORE_MOVE})', "C4", "C4", 11),
        (f'("SlideCapture" ~ ~ {SCORE_CAPTURE} {SCORE_MOVE})', "C1", "", 1),
    ],
)
def test_what_a_move_takes_and_what_follows_it(moves, target, taken, score):
    # Among stacks, a piece that was not removed would stay under the one that arrives.
    position = moving(moves, start='(place Stack "Disc1" 0)').play(f"C3-{target}")
    left = {position.label(piece.site) for piece in position.state.pieces() if piece.name != "Man1"}
    assert left == labels("A1 B3 C4 D4 D3") - labels(taken)
    assert (position.pieces[target], position.scores[0]) == ("Man1", score)


def test_a_leap_does_not_capture_a_neutral_piece():
    assert moving(f'("LeapCapture" {{{{F}}}} {SCORE_CAPTURE})').play("C3-D3").scores[0] == 0


@pytest.mark.parametrize(("rolling", "second"), [("RollMove", "A1"), ("RollEachNewTurnMove", "C1")])
def test_sticks_are_rolled_for_each_move_or_each_turn(rolling, second):
    position = quiet(
        f'("{rolling}" (move Select (from (count Pips))) (then (moveAgain)))',
        equipment='(piece "Disc" Each) ("StickDice" 3)',
    )
    assert position.roll(1, 0, 1).moves == {"C1"}
    assert position.play("C1").roll(0, 0, 0).moves == {second}


def test_a_turn_lasts_until_each_die_is_used():
    position = quiet(
        """("RollEachNewTurnMove"
            (forEach Die if:"DieNotUsed" (move Select (from (pips))) (then "ReplayNotAllDiceUsed")))""",
        equipment='(piece "Disc" Each) (dice d:4 num:2)',
    )
    assert position.roll(0, 2).moves == {"B1", "D1"}
    assert (position.play("B1").mover, position.moves) == (1, {"D1"})
    assert position.play("D1").mover == 2


@pytest.mark.parametrize(
    ("call", "target"),
    [
        ('("NextSiteOnTrack" 3)', "C2"),
        ('("NextSiteOnTrack" 3 from:1)', "C3"),
        ('("NextSiteOnTrack" 2 ~ P2)', "A3"),
        ('("NextSiteOnTrack" 1 from:3 "Short")', "A3"),
    ],
)
def test_the_next_site_on_a_track(call, target):
    assert quiet(f"(forEach Piece (move (from) (to {call})))", board=TRACKS, Disc1="A1").targets == {target}


@pytest.mark.parametrize(
    ("test", "sites"), [("IsEndTrack", "C2"), ("IsOffBoard", "C3"), ("IsNotOffBoard", "A1 B1 C1 C2")]
)
def test_two_steps_may_reach_the_end_of_a_track_or_pass_it(test, sites):
    found = sites_where(f'("{test}" ("NextSiteOnTrack" 2 from:(site)))', board=TRACKS)
    assert found & labels("A1 B1 C1 C2 C3") == labels(sites)


@pytest.mark.parametrize(("there", "after"), [("Disc2", {"E5": "Disc2"}), ("Rock0", {})])
def test_only_an_enemy_is_hit(there, after):
    play = '(move (from 0) (to 1 ("HittingCapture" (coord "E5"))))'
    position = quiet(play, equipment=PIECES, Disc1="A1", **{there: "B1"})
    assert position.play("A1-B1").pieces == {"B1": "Disc1", **after}


def test_a_slide_that_hits_can_end_only_on_an_enemy():
    assert moving('(move Slide (to if:("IsEnemyAt" (to)) ("HittingCapture" 0)))').targets == labels("C4 D4")


def test_the_last_hole_is_where_the_sowing_ended():
    position = quiet(
        '(if (is Mover P1) (move Select (from 0) (then (sow))) (move Select (from "LastHoleSowed")))',
        board='(mancalaBoard 2 4 store:None (track "Ring" "0,E,N,W" loop:True))',
        equipment='(piece "Seed" Shared)',
        start="(set Count 3 at:0)",
    )
    assert position.play("A1").moves == {"D1"}


@pytest.mark.parametrize(
    ("name", "first", "second"), [("OppositePit", "C4", "C2"), ("OppositeOuterPit", "C5", "C1")]
)
def test_the_opposite_pit_lies_away_from_the_mover(name, first, second):
    position = quiet(f'(define "Columns" 5) (move Select (from ("{name}" (coord "C3"))))')
    assert position.moves == {first}
    assert position.play(first).moves == {second}


@pytest.mark.parametrize(("target", "mover", "score"), [("B2", 1, 0), ("D2", 2, 5)])
def test_a_player_moves_again_only_if_the_move_is_possible(target, mover, score):
    replay = '("ReplayIfCanMove" ("StepToEnemy" (from (last To))) (addScore Mover 5))'
    position = moving(f'("StepToEmpty" ~ (then {replay}))', Disc2="A1").play(f"C3-{target}")
    assert (position.mover, position.scores[0]) == (mover, score)


@pytest.mark.parametrize(("target", "piece", "score"), [("B4", "Disc1", 0), ("B2", "Man1", 5)])
@pytest.mark.parametrize("names", ['"Disc"', '{"Disc"}'])
def test_a_piece_is_promoted_only_in_the_region(target, piece, score, names):
    promote = f'("PromoteIfReach" (sites Row 3) {names} (addScore Mover 5))'
    position = moving(f'("StepToEmpty" ~ (then {promote}))').play(f"C3-{target}")
    assert (position.pieces[target], position.scores[0]) == (piece, score)


def test_a_phase_of_piece_moves_leads_on_to_the_next():
    position = quiet(
        phases="""("PhaseMovePiece" "Walk" (nextPhase "Stop")) (phase "Stop" (play (move Select (from 24))))""",
        equipment='(piece "Disc" Each "StepForwardToEmpty")',
        Disc1="A1",
    )
    assert position.moves == {"A1-A2"}
    assert position.play("A1-A2").moves == {"E5"}


@pytest.mark.parametrize(
    ("end", "last", "ranks"),
    [('"Line3Win"', "C3", (1, 2)), ('"Line3Win"', "C4", None), ('("Line3Win" Orthogonal)', "C3", None)],
)
def test_three_in_a_line_win(end, last, ranks):
    assert quiet(end=end, Disc1="A1 B2").play(last).ranks == ranks


@pytest.mark.parametrize(
    ("end", "ranks"), [('"BlockWin"', (1, 2)), ('("NoMoves" Win)', (2, 1)), ('("NoMoves" Draw)', (1.5, 1.5))]
)
def test_the_game_ends_when_the_next_player_has_no_move(end, ranks):
    position = quiet(board="(rectangle 1 3)", end=end)
    assert position.play("A1 B1").ranks is None
    assert position.play("C1").ranks == ranks


@pytest.mark.parametrize(("end", "ranks"), [('"EscapeWin"', (1, 2)), ('("CaptureAll" P1)', (2, 1))])
def test_the_game_ends_when_a_player_has_no_pieces(end, ranks):
    position = quiet("(move Remove (sites Occupied by:Mover))", end=end, Disc1="A1 B1", Disc2="A5 B5")
    assert position.play("A1 A5").ranks is None
    assert position.play("B1").ranks == ranks


@pytest.mark.parametrize(
    ("move", "defenders", "ranks"),
    [("E1-E5", "", (1, 2)), ("E1-A1", "", None), ("E1-E5", "C2", None), ("E1-B1", "", None)],
    ids=["mate", "the king flees", "a rook blocks", "stalemate"],
)
def test_checkmate_is_a_check_that_no_move_ends(move, defenders, ranks):
    position = quiet(
        "(forEach Piece)",
        equipment='("ChessKing" "King") ("ChessRook" "Rook")',
        end='("Checkmate" "King")',
        Rook1="D4 E1",
        King2="A5",
        Rook2=defenders,
    )
    assert position.play(move).ranks == ranks


def test_a_mancala_is_scored_by_the_games_own_define():
    end = '(define "PiecesOwnedBy" (count Pieces #1)) ("MancalaByScoreWhen" (is Occupied 0))'
    position = quiet(end=end, Disc2="A5 B5 C5")
    assert position.play("B1").ranks is None
    assert (position.play("A1").ranks, position.scores) == ((2, 1), (1, 4))


def test_a_hop_captures_and_the_last_capture_wins():
    pawn = '(piece "Disc" Each (or "HopCapture" ("StepToEmpty" Orthogonal)))'
    position = Position("(forEach Piece)", equipment=pawn, end='("CaptureAll" Next)', Disc1="A1", Disc2="B1")
    assert sorted(position.moves) == ["A1-A2", "A1-C1"]
    position.play("A1-C1")
    assert list(position.state.ranks) == [1, 2]


def test_a_supplied_library_wins_even_inside_a_built_in_define(tmp_path):
    (tmp_path / "mine.def").write_text('(define "IsEnemyAt" (is Occupied #1))')
    assert "(is Occupied (to))" in str(parse(describe('"StepToEnemy"'), defines=tmp_path))


@pytest.mark.parametrize(
    ("name", "callers"),
    [
        (
            "IsEnemyAt",
            "StepToEnemy HopCapture LeapCapture SlideCapture HittingCapture"
            " ChessRook ChessBishop ChessQueen ChessKnight ChessKing ChessPawn",
        ),
        ("IsFriendAt", "StepToNotFriend LeapCapture ChessKnight ChessKing"),
        ("KnightWalk", "ChessKnight"),
        ("StepForwardToEmpty", "ChessPawn"),
        ("StepToEnemy", "ChessPawn"),
        ("AlquerqueGraph", "AlquerqueBoard"),
        ("NewTurn", "RollEachNewTurnMove"),
        ("IsInCheck", "Checkmate"),
    ],
)
def test_a_games_own_define_reaches_the_built_in_callers(name, callers):
    for caller in callers.split():
        assert "(mine)" in str(parse(f'(define "{name}" (mine)) (game "G" ("{caller}" 1 2 3 4))'))


def test_an_unknown_name_says_how_to_supply_it():
    with pytest.raises(ludemes.LudemeError, match=r'(?s)did you mean "StepToEmpty".*--defines'):
        parse(describe('("StepToEmtpy")'))
