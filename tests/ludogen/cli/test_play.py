import io
import tempfile
import webbrowser
from pathlib import Path

import pytest

from engine import Record
from ludogen.cli import main
from tests.clicking import SEEDS
from tests.playing import describe, load

THREE = "(if (is Line 3) (result Mover Win))"
PEOPLE = "--players", "person,person"


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    """Runs the command on a description or a seed's name, and gives its exit code and all that it printed."""

    def run(source, *flags, typed=None):
        file = SEEDS / f"{source[:40]}.lud"
        if source.startswith("("):
            (file := tmp_path / "game.lud").write_text(source)
        monkeypatch.setattr("sys.stdin", io.StringIO((typed or "").replace(";", "\n")))
        code = main(["play", str(file), *flags, *["--terminal"] * (typed is not None)])
        return code, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("opens", [True, False])
def test_the_page_is_opened_or_its_place_is_given(play, tmp_path, monkeypatch, opens):
    asked = []
    monkeypatch.setenv("BROWSER", "any")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(webbrowser, "open", lambda address: asked.append(address) or opens)
    code, said = play("yavalath")
    (file,) = tmp_path.glob("*/yavalath.html")
    assert (code, asked) == (0, [file.as_uri()])
    assert said.startswith(f"Opened {file}" if opens else f"No browser opened. The page is {file}")
    assert play("yavalath", "-o", str(tmp_path / "a.html")) == (0, f"Saved {tmp_path / 'a.html'}\n")
    assert len(asked) == 1
    assert (tmp_path / "a.html").read_bytes() == Path(file).read_bytes()


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["-o", "game.lud"], "end the name with .html"),
        (["-o", "no/such/folder.html"], "cannot write"),
        (["--players", "person,wizard"], "'wizard' is not an agent: use person, beginner,"),
        (["--players", "person,uct"], "as in uct:400"),
        (["--players", "person"], "try person,casual"),
        (["--option", "Size/9"], "Size/9"),
        (["--ruleset", "Old"], "Old"),
    ],
)
def test_bad_flags_are_named(play, flags, complaint):
    code, said = play(describe(), *flags)
    is_about_a_file = complaint == "cannot write" or flags[0] in ("--option", "--ruleset")
    assert (code, complaint in said) == (1 if is_about_a_file else 2, True)


def test_a_seat_takes_any_agent_of_a_match(play, tmp_path):
    text = describe(board="(square 3)", end=THREE, Disc1="A1 B1")
    code, said = play(text, "--players", "mcts:50,uct:9", typed="")
    assert (code, "Player 1 plays C1." in said) == (0, True)
    assert play(text, "--players", "person,uct:9", "-o", str(tmp_path / "a.html"))[0] == 0
    assert '"uct:9"' in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_a_match_is_for_the_terminal(play, tmp_path):
    (tmp_path / "Test.lud").write_text(describe(board="(square 3)", end=THREE))
    match = """(match "Twice" (players 2) (games {(subgame "Test")})
        (end (if (> (matchScore P1) 1) (result P1 Win))))"""
    code, said = play(match)
    assert code == 1
    assert "play it with --terminal" in said
    code, said = play(match, "--players", "beginner,random", "--seed", "1", typed="")
    assert (code, "Player 1 wins" in said) == (0, True)


def test_a_game_is_typed_to_its_end_past_mistakes_and_an_undo(play):
    typed = "undo;z9;pass;a1;A1;c3;undo;a2;b1;b2;c1;b3;quit"
    code, said = play(describe(board="(square 3)", end=THREE), *PEOPLE, typed=typed)
    complaints = ["no move to take back", '"z9" is neither', "You cannot pass", "A1 is not a legal move"]
    assert (code, [text for text in complaints if text not in said]) == (0, [])
    board, end = said.split("> \n")[-1].split("X Disc1, O Disc2\n")
    assert board == "3   .   .   .\n2   O   O   .\n1   X   X   X\n    A   B   C\n"
    assert end.startswith("Player 1 wins: the piece just played is in ")
    assert "The game is over." in end


@pytest.mark.slow
def test_a_move_may_be_typed_in_several_ways_and_input_may_end(play):
    code, said = play("chess", *PEOPLE, typed="e2e4;E7 - E5;f3;g1-f3;a6 a5;h5;")
    assert "With F3 you can play: D1-F3 G1-F3 F2-F3" in said
    assert said.split("> \n")[-2].splitlines()[3].split() == ["5", *"....p..p"]
    assert (code, said.splitlines()[-1]) == (0, "Stopped before the end of the game.")


def test_the_terminal_asks_which_of_several_moves_is_meant(play):
    equipment = '(piece "Pawn" Each) (piece "Queen" Each) (piece "Rook" Each)'
    promote = '(move Promote 0 (piece {"Queen" "Rook"}) Mover)'
    _, said = play(describe(promote, equipment=equipment, Pawn1="A1"), *PEOPLE, typed="a1;7;2")
    assert "1: Q (Queen1) at A1\n  2: R (Rook1) at A1\nWhich? Type a number from 1 to 2" in said
    assert "\nR Rook1\n" in said


def test_edges_are_named_apart_from_cells(play):
    _, said = play(
        describe("(move Add (to Edge (sites Empty Edge)))", board="(square 2)"), *PEOPLE, typed="edge3"
    )
    assert 'Type "edge" before these' in said
    assert "Moves: edge0 edge1 edge2 edge4" in said


def test_votes_are_typed_by_name(play):
    text = describe('(move Vote {"End" "Go on"})', end='(if (is Decided "End") (result All Draw))')
    _, said = play(text, *PEOPLE, typed="vote end;vote end")
    assert "Moves: vote-End vote-Go-on" in said
    assert 'A draw: a vote has just carried "End".' in said


@pytest.mark.slow
def test_a_seed_fixes_the_dice_and_the_ai(play):
    first, again, other = (play("ur", "--players", "random,random", "--seed", n, typed="") for n in "112")
    assert first == again != other
    assert "Player 1 rolls " in first[1]


def test_a_name_cannot_drive_the_terminal(play):
    _, said = play(describe().replace("Test", "A\x1b[2J"), typed="rules")
    assert said.startswith("A?[2J.")
    assert "\x1b" not in said


AGENTS = """
class Last:
    def choose(self, state, seed=0):
        return state.moves()[-1]

class Broken:
    def choose(self, state, seed=0):
        return state.moves()[99]

class Needy(Last):
    def __init__(self, weights):
        pass

made, number = Last(), 3
"""


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "Mine.py").write_text(AGENTS)
    return tmp_path / "Mine.py"


@pytest.mark.parametrize("name", ["Last", "made"])
def test_an_agent_of_your_own_plays_in_the_terminal(play, mine, name):
    code, said = play(describe(), "--players", f"{mine}:{name},person", typed="")
    assert (code, "Player 1 plays E5." in said) == (0, True)


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("Lost", "Its agents are: Last, Broken, Needy, made"),
        ("Needy", "cannot be made with no arguments"),
        ("number", "an agent has a method choose"),
        ("Broken", "IndexError: tuple index out of range (at Mine.py:8), in the agent Broken"),
    ],
)
def test_a_fault_in_such_an_agent_is_named(play, mine, name, complaint):
    code, said = play(describe(), "--players", f"{mine}:{name},person", typed="")
    assert code and complaint in said and "bug in ludogen" not in said


def test_a_page_refuses_such_an_agent(play, mine):
    code, said = play(describe(), "--players", f"person,{mine}:Last")
    assert (code, "add --terminal" in said) == (2, True)


def test_a_saved_game_is_replayed(play, tmp_path):
    Record.of(load(), ["C3", "A1"]).save(file := tmp_path / "game.json")
    code, said = play(describe(), "--replay", str(file), typed="")
    assert (code, "2. Player 2 plays A1." in said) == (0, True)
    assert (
        "move 1, C3, is not legal" in play(describe(board="(square 2)"), "--replay", str(file), typed="")[1]
    )
    assert "No such file" in play(describe(), "--replay", "nowhere.json", typed="")[1]
