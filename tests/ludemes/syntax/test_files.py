import zipfile

import pytest

from ludemes.errors import LudemeError
from ludemes.syntax import define_library, parse, parse_node, read, read_text
from ludemes.syntax.limits import MAX_FILE_BYTES

GAME = '// Café\n(game "Mühle"\n    (note "the “best” game")\n)\n'
CALLER = '(game "G" ("Outer" 1))'


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_files_as_people_save_them(tmp_path, encoding, newline):
    (tmp_path / "g.lud").write_bytes(GAME.replace("\n", newline).encode(encoding))
    assert read_text(tmp_path / "g.lud") == GAME
    assert read(tmp_path / "g.lud").game.arguments[1].place.line == 3


def test_text_from_a_word_processor():
    assert parse("(game\u00a0“Mühle” „Zwei“ \u200b)") == parse('(game "Mühle" "Zwei")')


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not a text file"),
        (b"\x00" * 64, "not a text file"),
        (b" " * (MAX_FILE_BYTES + 1), "larger than the limit"),
    ],
    ids=["empty", "blank", "image", "zeros", "large"],
)
def test_files_that_hold_no_text(tmp_path, content, said):
    (tmp_path / "g.lud").write_bytes(content)
    with pytest.raises(LudemeError, match=said):
        read(tmp_path / "g.lud")


def test_wrong_paths(tmp_path):
    (tmp_path / "Hex.lud").touch()
    with pytest.raises(LudemeError, match=r"Hxe\.lud: no such file"):
        read(tmp_path / "Hxe.lud")
    with pytest.raises(LudemeError, match="is a folder"):
        read(tmp_path)
    with pytest.raises(LudemeError, match="cannot be read"):
        read(tmp_path / "Hex.lud" / "inside.lud")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "lib" / "deep").mkdir(parents=True)
    (tmp_path / "lib" / "Outer.def").write_text('// (define "Old" 1)\n(define "Outer" (outer ("Inner" #1)))')
    (tmp_path / "lib" / "deep" / "misnamed.def").write_text('(define "Inner" (inner #1))')
    (tmp_path / "lib" / "Broken.def").write_text('(define "Broken"\n    (a\n)')
    (tmp_path / "lib" / "Blank.def").write_text("\n")
    return tmp_path / "lib"


@pytest.fixture
def jar(tmp_path):
    with zipfile.ZipFile(tmp_path / "Ludii.jar", "w") as archive:
        archive.writestr("def/rules/Outer.def", '(define "Outer" (jarred #1))')
        archive.writestr("def_ai/Big_ai.def", b"\x00\x01")
        archive.writestr("game/Game.class", b"\xca\xfe\x00")
    return tmp_path / "Ludii.jar"


def called(text=CALLER, **arguments):
    return parse(text, **arguments).game.arguments[1]


def test_defines_load_from_a_folder_and_keep_their_place(folder):
    node = called(defines=folder)
    assert node == parse_node("(outer (inner 1))")
    assert (node.place.file, node.place.line) == (str(folder / "Outer.def"), 2)


def test_a_bare_string_calls_a_library_define(folder):
    assert called('(game "Inner" "Inner")', defines=str(folder)) == parse_node("(inner)")


def test_the_file_wins_then_the_earlier_library_then_the_bundled(folder, jar, monkeypatch):
    assert called(defines=[jar, folder]) == parse_node("(jarred 1)")
    assert called(defines=[folder, jar]) == parse_node("(outer (inner 1))")
    assert called(CALLER + '(define "Inner" own)', defines=folder) == parse_node("(outer own)")
    monkeypatch.setattr(define_library, "BUNDLED", (folder,))
    assert called().head == "outer"
    assert called(defines=jar).head == "jarred"


def test_a_broken_define_matters_only_when_called(folder):
    with pytest.raises(LudemeError, match=r"Broken\.def:2:5"):
        called('(game "G" ("Broken"))', defines=folder)


def test_unknown_defines_are_matched_against_the_library(folder):
    with pytest.raises(LudemeError, match='did you mean "Outer"'):
        called('(game "G" ("Outre"))', defines=folder)


def test_wrong_libraries(tmp_path):
    (tmp_path / "notes.txt").write_text("not a jar")
    for path, said in [("missing", "does not exist"), (".", "holds no defines"), ("notes.txt", "as a jar")]:
        with pytest.raises(LudemeError, match=said):
            called(defines=tmp_path / path)
