import pytest

import ludemes
from ludogen.cli import main
from tests.playing import describe


def test_an_expression_is_drawn_to_a_file(tmp_path):
    out, text = tmp_path / "board.svg", "(dual (tiling T3464 2))"
    assert main(["board", text, "-o", str(out), "--labels"]) == 0
    assert out.read_text().startswith(ludemes.load_board(f"(board {text})").to_svg(labels=True))


@pytest.mark.parametrize("text", ["(square 3)", "(board (square 3) use:Edge)"])
@pytest.mark.parametrize("site", ["b2", "4"])
def test_use_and_radials(text, site, capsys):
    assert main(["board", text, "--use", "Vertex", "--radials", site, "--direction", "N"]) == 0
    board = ludemes.load_board("(board (square 3) use:Vertex)")
    assert capsys.readouterr().out.strip() == board.to_svg(radials=4, direction="N")


def test_a_graph_without_cells_is_played_on_its_vertices():
    assert ludemes.load_board("(graph vertices:{{0 0} {1 0}} edges:{{0 1}})").kind == "Vertex"


def test_a_game_is_drawn_at_its_start(tmp_path, capsys):
    file = tmp_path / "game.lud"
    file.write_text(describe(Disc1="A1 B2"))
    assert main(["board", str(file)]) == 0
    assert capsys.readouterr().out.count('class="piece"') == 2
    assert main(["board", str(file), "--use", "Edge"]) == 2
    assert "is played on Cell sites" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "complaint", "code"),
    [
        (["(sqare 3)"], 'did you mean "square"', 1),
        (["missing.lud"], "missing.lud", 1),
        (["(square 3)", "--radials", "Z9"], "there is no site Z9", 2),
        (["(square 3)", "--radials", "0", "--direction", "Up"], "not a Direction", 2),
        (["(square 3)", "--direction", "N"], "--radials", 2),
        (["(square 3)", "--option", "Size/3"], "apply to a .lud file", 2),
        (["(square 3)", "-o", "missing/board.svg"], "cannot write", 1),
        (["(mancalaBoard 2 6)", "--use", "Cell"], "its own kind of site", 1),
    ],
)
def test_mistakes_are_explained(arguments, complaint, code, capsys):
    assert main(["board", *arguments]) == code
    assert complaint in capsys.readouterr().err


def test_check_warns_that_ludii_cannot_open_a_wrapped_board(tmp_path, capsys):
    file = tmp_path / "game.lud"
    file.write_text(describe(board="(wrap Torus (square 4))"))
    assert main(["check", str(file)]) == 0
    assert "Ludii has no (wrap ...)" in capsys.readouterr().err
    assert ludemes.load(file).warnings == ()


def test_a_picture_never_replaces_a_game(tmp_path, capsys):
    file = tmp_path / "game.lud"
    file.write_text(describe())
    assert main(["board", str(file), "-o", str(file)]) == 2
    assert ("end the name with .svg" in capsys.readouterr().err, file.read_text()) == (True, describe())
