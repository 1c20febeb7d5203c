"""Text as editors, slides and word processors save it."""

import codecs
import re
import sys
import unicodedata

import pytest

from ludemes.errors import LudemeError
from ludemes.syntax import parse, parse_node, read
from ludemes.syntax.decoding import decode
from ludemes.syntax.reformatting import reformat_file

GAME = '// Café\n(game "Mühle"\n    (note "the “best” game" -1)\n)\n'
OPTIONS = """(game "Rows"
    ("Board" <Size>)
    (to "Far Side")
)
(define "Board" (square #1))
(option "Größe" <Size> args:{<n>} {(item "Small" <3> "Three by three.")* (item "Very big" <7> "")})
(rulesets {(ruleset "Ruleset/Big one" {"Größe/Very big"})})
"""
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
    "application/zip": b"PK\x03\x04\x14\x00",
    "application/pdf": b"%PDF-1.7\n(game)",
    "HTML": codecs.BOM_UTF8 + b"\n<!DOCTYPE html><pre>(game)</pre>",
    "binary data": bytes(range(256)),
    "damaged": GAME.encode("utf-16")[:-1],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_is_not_plain_text_is_refused_with_its_cause(tmp_path, cause):
    (tmp_path / "g.lud").write_bytes(REFUSED[cause])
    with pytest.raises(LudemeError) as raised:
        read(tmp_path / "g.lud")
    assert cause in raised.value.message


@pytest.mark.parametrize(
    ("game", "added"),
    [
        ("(game “G”)", "cp1252"),
        ('(game\u00a0"G")', "cp1252"),
        ('(game "Mühle")', "cp1252"),
        ("(game)", "utf-16-le"),
    ],
)
def test_a_line_added_in_another_encoding_is_refused(tmp_path, game, added):
    (tmp_path / "g.lud").write_bytes(f"{game}\n{'// A remark.' * 90}\n".encode() + "// née".encode(added))
    with pytest.raises(LudemeError, match="mixes two encodings"):
        read(tmp_path / "g.lud")


@pytest.mark.parametrize(
    ("name", "encodings"),
    [
        ("Mühle", "utf-8 utf-8-sig utf-16 cp1252"),
        ("Œuvre™ \u2013 Ã", "utf-8 utf-16 cp1252"),
        ("Señor\u2019s café…", "utf-8 utf-16 cp1252"),
        ("Мельница", "utf-8 cp1251"),
        ("囲碁のゲーム", "utf-8 cp932"),
    ],
)
def test_a_name_is_kept_in_each_encoding(tmp_path, name, encodings):
    for encoding in encodings.split():
        (tmp_path / "g.lud").write_bytes(
            OPTIONS.replace("Größe", "Size").replace("Rows", name).encode(encoding)
        )
        assert read(tmp_path / "g.lud").game.arguments[0].text == name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_defines_and_options_from_a_word_processor(tmp_path, encoding):
    def save(name, text):
        curled = re.sub(r'"([^"]*)"', r"“\1”", text).replace(" ", "\u00a0").replace("\n", "\r\n")
        (tmp_path / name).write_bytes(curled.encode(encoding))
        return tmp_path / name

    library = save("mine.def", '(define "Far Side" (sites {"A1".."A2"}))')
    tree = read(save("g.lud", OPTIONS + '(metadata "lost"'), ruleset="Big one", defines=library)
    assert tree.game == parse_node('(game "Rows" (square 7) (to (sites {"A1" "A2"})))')


def test_a_lone_curly_quote_is_a_string_never_closed():
    with pytest.raises(LudemeError, match=r"1:7: this string is never closed"):
        parse("(game “Rows (players 2))")


def test_formatting_straightens_what_ludii_would_refuse():
    assert reformat_file("(note “a”\u00a0\u22121 x\u200b:2)".encode(), "f") == b'(note "a" -1 x:2)\n'


def test_a_game_in_ascii_is_read_without_chardet(monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    assert decode(b'// Note\r\n(game "G")', "f") == ('// Note\n(game "G")', "utf-8")
