"""Text as editors, slides and word processors save it."""

import codecs
import unicodedata

import pytest

from ludemes.errors import LudemeError
from ludemes.syntax import parse, parse_node, read, read_text
from ludemes.syntax.reformatting import reformat_file

GAME = '// Café\n(game "Mühle"\n    (note "the “best” game" -1)\n)\n'
SAVED = {
    "decomposed": unicodedata.normalize("NFD", GAME),
    "no-break spaces": GAME.replace(" ", "\u00a0"),
    "narrow spaces": GAME.replace(" ", "\u202f"),
    "tabs": GAME.replace("    ", "\t"),
    "line breaks of slides": GAME.replace("\n", "\v"),
    "line separators": GAME.replace("\n", "\u2028"),
    "all quotes curly": GAME.replace(' "', " “").replace('"', "”"),
    "minus sign": GAME.replace("-", "\u2212"),
    "dash": GAME.replace("-", "\u2013"),
    "invisible marks": GAME.replace("(game", "\ufeff(ga\u00adme\u200b"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_game_reads_the_same(tmp_path, way):
    (tmp_path / "g.lud").write_bytes(SAVED[way].encode())
    tree = read(tmp_path / "g.lud")
    assert " ".join(str(tree).split()) == '(game "Mühle" (note "the “best” game" -1) )'
    assert tree.game.arguments[1].place.line == 3


@pytest.mark.parametrize(
    "pair", ["“a” “b”", "„a“ „b“", "”a” ”b”", '“a" “b"', '"a” "b”', '"a” "b"', "«\u00a0a\u00a0» «b»"]
)
def test_quotes_are_straightened(pair):
    assert parse_node(f"{{{pair}}}") == parse_node('{"a" "b"}')


@pytest.mark.parametrize("inside", ["a 6” board", "“a” and “b", "a 6”\n board", "« a » \u20131", "a” "])
def test_a_proper_string_is_left_alone(inside):
    assert [each.text for each in parse_node(f'{{"{inside}" "b"}}').items] == [inside, "b"]


def test_an_option_is_chosen_however_its_accent_is_spelt():
    text = '(game "G" <S>) (option "Größe" <S> args:{<n>} {(item "a" <1> "")* (item "b" <2> "")})'
    assert str(parse(text, options=unicodedata.normalize("NFD", "Größe/b"))) == '(game "G" 2)'


def test_formatting_respells_no_string():
    data = '(game "Mu\u0308hle\u00a0!")\n'.encode()
    assert reformat_file(data, "f") == data


REFUSED = {
    "rich text (RTF)": rb"{\rtf1\ansi (game)}",
    "Word or other office": b"PK\x03\x04\x14\x00",
    "Word or other Office": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "a PDF": b"%PDF-1.7\n(game)",
    "HTML": codecs.BOM_UTF8 + b"\n<!DOCTYPE html><pre>(game)</pre>",
    "Git LFS": b"version https://git-lfs.github.com/spec/v1\n",
    "binary data": bytes(range(256)),
    "line 1 has UTF-8, and line 2 has another": "// é\r\n".encode() + '(game "é")'.encode("cp1252"),
    "mixes UTF-16": GAME.encode() * 9 + "// appended".encode("utf-16"),
    "cut short": GAME.encode("utf-16")[:-1],
    "line 2 is neither UTF-8 nor Windows-1252": '\n(game "Мельница")'.encode("cp1251"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_an_ambiguous_file_is_refused_with_its_cause(tmp_path, cause):
    (tmp_path / "g.lud").write_bytes(REFUSED[cause])
    with pytest.raises(LudemeError) as raised:
        read(tmp_path / "g.lud")
    assert cause in raised.value.message


def test_windows_1252_is_not_taken_for_a_mixture(tmp_path):
    text = '(game "„Fuß“ CAFÉ” café\u00a0»")'
    (tmp_path / "g.lud").write_bytes(text.encode("cp1252"))
    assert read_text(tmp_path / "g.lud") == text.replace("\u00a0", " ")


def test_a_path_is_found_however_its_accent_is_spelt(tmp_path):
    (tmp_path / "jeux anime\u0301s").mkdir()
    (tmp_path / "jeux anime\u0301s" / "Mühle.lud").write_bytes(GAME.encode())
    assert read(tmp_path / "jeux animés" / "Mu\u0308hle.lud") == parse(GAME)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Games/hex.lud", "Hex.LUD"), ("games/Hex.LUD", "Games"), ("Games/y.lud", "y.lud.txt")],
)
def test_a_path_that_is_nearly_right(tmp_path, typed, meant):
    (tmp_path / "Games").mkdir()
    (tmp_path / "Games" / "Hex.LUD").touch()
    (tmp_path / "Games" / "y.lud.txt").touch()
    if (tmp_path / typed).exists():
        pytest.skip("this file system ignores letter case")
    with pytest.raises(LudemeError, match=f'did you mean "{meant}"'):
        read(tmp_path / typed)
