"""What a person is told."""

from pathlib import Path

import pytest

import ludemes
from ludemes.catalogue import bind, walk
from ludemes.english.coordinates import SiteLabels
from ludemes.english.prose import LISTED
from ludemes.library.game import GameRules
from ludemes.rulebook.explaining import explain_part
from ludemes.syntax import parse
from ludogen.cli import main
from tests.playing import describe

SEEDS = Path(__file__).parents[3] / "seeds"
EMPTY = "(to if:(is Empty (to)))"


def flat(explained):
    return " ".join(str(explained).split()).replace("\N{EN DASH}", "-")


def english(*play, **parts):
    return flat(ludemes.explain(parse(describe(*play, **parts))))


def ending(condition, **parts):
    return english(end=f"(if {condition} (result Mover Win))", **parts)


def seed(name):
    return bind(ludemes.read(SEEDS / f"{name}.lud").game, GameRules)


def test_a_sheet_has_sections_and_bullets():
    sheet = ludemes.explain(SEEDS / "yavalath.lud")
    assert sheet.title == "Yavalath"
    assert [section.title for section in sheet.sections] == ["Equipment", "Set-up", "Play", "End", "Terms"]
    assert [bullet.text for bullet in sheet.sections[3].passages[0].bullets] == [
        "If the piece just played is in a straight line of 4 or more pieces of its colour, you win.",
        "If the piece just played is in a straight line of 3 or more pieces of its colour, you lose.",
    ]
    assert max(map(len, str(sheet).splitlines())) <= 88


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("yavalath", "They take turns, and Player 1 starts."),
        ("yavalath", "Player 2 may change sides with Player 1;"),
        ("yavalath", "If both players pass in a row and no rule has ended the game, it is drawn."),
        ("yavalath", "Cells are adjacent if they share a side."),
        ("gomoku", "an orthogonal or diagonal line of exactly 5 pieces"),
        ("breakthrough", "Forward is north for Player 1 and south for Player 2."),
        ("breakthrough", "diagonally forward to a cell that does not hold a piece of yours, capturing any"),
        ("bagh-chal", "over an adjacent enemy piece, landing just beyond on an empty point, and capture"),
        ("hex", "The north-east side (F1-F6)."),
        ("kalah", "Player 1's track runs anticlockwise: B1 to H1, G2 to B2, and round again."),
        ("kalah", "A player's store: for Player 1, H1; for Player 2, A1."),
        ("amazons", "if the next player has no legal move"),
        ("clobber", "After each of your moves, if your opponent has no legal move"),
        ("reversi", "whoever has the most pieces wins"),
        ("ur", "Move A: if the throw would take it exactly to the exit of your track"),
    ],
)
def test_a_seed_says(name, sentence):
    assert sentence in flat(ludemes.explain(seed(name)))


@pytest.mark.parametrize(
    ("condition", "clause"),
    [
        ("(not (and (is Full) (was Pass)))", "the board is not full or the last move was not a pass"),
        ("(not (not (is Full)))", "the board is full"),
        ("(not (< (count Pieces Next) 3))", "your opponent has at least 3 pieces"),
        ("(> 3 (count Pieces Mover))", "you have fewer than 3 pieces"),
        ("(!= (count Pieces P2) 0)", "Player 2 has at least 1 piece"),
        ("(not (no Moves Next))", "your opponent has a legal move"),
        ("(is Empty (+ 3 4))", "C2 is empty"),
        ("(is Empty (to))", "no cell at all (the rule names one, but nothing says which) is empty"),
        (
            "(is In (last To) (difference (sites Board) (sites Centre)))",
            "the cell just played is other than C3",
        ),
        (
            "(< 1 (count Steps Orthogonal (last To) 0))",
            "A1 is more than 1 step from the cell just played by the shortest way, stepping orthogonally",
        ),
        (
            "(is In 0 (sites Distance Orthogonal from:(last To) (exact 2)))",
            "A1 is exactly 2 steps from the cell just played by the shortest way, stepping orthogonally",
        ),
    ],
)
def test_a_condition_reads(condition, clause):
    assert f"if {clause}, you win." in ending(condition)


@pytest.mark.parametrize(("name", "count"), [("yavalath", 4), ("gomoku", 2), ("hex", 3), ("havannah", 5)])
def test_sentences_of_play_and_endings_are_counted_without_the_set_up_or_the_usual_rules(name, count):
    assert ludemes.explain(seed(name)).sentences == count


def test_a_long_condition_becomes_bullets():
    text = ending("(and (is Full) (or (was Pass) (is Pending)))")
    assert "If all of these hold, you win: - The board is full. - The last move was a pass or" in text


def test_a_clause_attaches_to_the_right_noun():
    text = english("(move Add (to (difference (sites Around (sites Occupied by:Mover) Empty) (sites Top))))")
    assert "any empty cell that is adjacent to a piece of yours, and is not in row 5." in text


def test_a_loop_inside_a_loop_tells_their_sites_apart():
    text = english(
        "(forEach Site (sites Empty) (move Add (to (sites Empty) if:(= (row of:(to)) (row of:(site))))))"
    )
    assert "choose any empty cell (call it X)" in text
    assert "the row of the chosen cell (counting from 0) is the row of X" in text


def test_directions_are_explained_for_the_tiling():
    step = f"(forEach Piece (move Step FL {EMPTY}))"
    facing = "{(player N) (player S)}"
    assert "diagonally forward-left" in english(step, players=facing)
    assert "east when forward is south" in english(
        step, players=facing, board="(board (square 5) use:Vertex)"
    )
    assert "Forward is north for everyone" in english(step)


@pytest.mark.parametrize(("way", "is_said"), [("Leftwards", True), ("FRR", True), ("SameDirection", False)])
def test_any_direction_that_depends_on_facing_says_which_way_is_forward(way, is_said):
    text = english(f"(forEach Piece (move Step {way} {EMPTY}))")
    assert ("Forward is north for everyone" in text) == is_said


def test_what_one_rule_changes_for_the_whole_game_is_said():
    assert "Pieces stack" not in english()
    assert "Pieces stack" in english("(move Add (to (sites Board)) stack:True)")
    assert "Pieces stack" in english("(add (to (sites Board)) stack:True)")
    assert 'track "Out" runs' in english(
        board='(board (square 3) {(track "Out" {0 1}) (track "Back" {1 0})})'
    )
    assert "put there first stays" in english(Disc1="A1", Disc2="A1")
    assert "put there first stays" not in english(Disc1="A1", Disc2="A2")


@pytest.mark.parametrize(
    ("board", "sites", "listing"),
    [
        ("(square 4)", range(8), "rows 1 and 2"),
        ("(square 4)", [1, 2, 5, 6, 15], "B1-C2 and D4"),
        ("(square 4)", [0, 1], "A1 and B1"),
        ("(board (square 3) use:Edge)", [0, 1, 2, 7], "#0-#2 and #7"),
    ],
)
def test_sites_are_listed_briefly(board, sites, listing):
    assert flat(SiteLabels(ludemes.load_board(board)).listing(sites).removeprefix(LISTED)) == listing


@pytest.mark.slow
@pytest.mark.parametrize("name", ["chess", "kalah", "nine-mens-morris", "ur"])
def test_each_part_has_english(name):
    rules = seed(name)
    for part in walk(rules):
        text = flat(explain_part(rules, part))
        assert text.isascii() and len(text) > 1


def test_a_part_is_worded_for_its_place():
    rules = seed("ataxx")
    loop = next(node for node in walk(rules) if node.form == "forEach Site")
    assert flat(explain_part(rules, loop)).startswith(
        "For each enemy-held cell adjacent to the piece just played"
    )


def test_names_stay_text():
    name = "<b>{x}\x1b[31m\ue001"
    sheet = ludemes.explain(parse(describe(equipment=f'(piece "{name}" Each) (regions "{name}" {{0}})')))
    assert "Each player has <b>{x}?[31m? pieces." in [each.text for each in sheet.sections[0].passages]
    assert "\x1b" not in str(sheet)


def test_a_match_has_the_rules_of_its_games(tmp_path):
    (tmp_path / "Round.lud").write_text(describe().replace('"Test"', '"Round"'))
    (tmp_path / "match.lud").write_text(
        '(match "Two" (players 2) (games (subgame "Round")) (end (if (> (matchScore P1) 1) (result P1 Win))))'
    )
    sheet = ludemes.explain(tmp_path / "match.lud")
    assert [section.title for section in sheet.sections][:2] == ["Match", "Game 0 (Round): Equipment"]
    assert "If Player 1's match score is more than 1, Player 1 wins." in flat(sheet)


def test_the_command_goes_on_after_a_bad_file(tmp_path, capsys):
    (tmp_path / "bad.lud").write_text(describe("(move Ad)"))
    assert (
        main(["explain", str(tmp_path / "bad.lud"), str(tmp_path / "none.lud"), str(SEEDS / "hex.lud")]) == 1
    )
    out, err = capsys.readouterr()
    assert out == f"{ludemes.explain(SEEDS / 'hex.lud')}\n"
    assert "bad.lud" in err and "none.lud" in err


def test_an_and_inside_an_or_is_not_left_to_commas():
    guarded = '(and (is Enemy (who at:(to))) (not (is In (to) (sites "Rosettes"))))'
    text = (SEEDS / "ur.lud").read_text()
    assert guarded in " ".join(text.split())
    assert "at least one of these holds: - The destination is empty." in flat(ludemes.explain(parse(text)))
