import codecs
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ludemes.errors import LudemeError
from ludemes.syntax import format_node, parse, read, reformatting
from ludemes.syntax.reformatting import reformat, reformat_file
from tests.seed_games import SEEDS, some_seeds

LAID_OUT = some_seeds(6, "layout")

UNTIDY = """\


// Rows
Words  outside, kept.
(define "Win"   (result Mover #1))
(game "Rows" // short
(players 2)(equipment{(board (square <Board:size>))


  // both sides
  (piece "Disc" Each)
  // (piece "Dot" Neutral)
})
(rules (start (place "Disc1" {"A1".."B2" 007 1..3}))
(play (move Add // anywhere
(to if: (> 0.50 .5))))
(end {
(if (is Line 4) ("Win" Win))
(if (is Line 3) ("Win" Loss))})))
(option "Size" <Board> args:{ <size> }
{ (item "5"   <5> "Say \\"five\\"  // really.")  *
(item "Rows" <(+ 3
 3)> "") })
(rulesets { (ruleset "Ruleset/Old" { "Size/5" })* })
(metadata (info {(rules "One.
   Two.")}))  // end"""

TIDY = """\
// Rows
Words  outside, kept.
(define "Win" (result Mover #1))
(game "Rows"  // short
    (players 2)
    (equipment {
        (board (square <Board:size>))

        // both sides
        (piece "Disc" Each)
        // (piece "Dot" Neutral)
    })
    (rules
        (start (place "Disc1" {"A1".."B2" 007 1..3}))
        (play
            (move Add  // anywhere
                (to if:(> 0.50 .5))
            )
        )
        (end {
            (if (is Line 4) ("Win" Win))
            (if (is Line 3) ("Win" Loss))
        })
    )
)

(option "Size" <Board> args:{<size>} {
    (item "5" <5> "Say \\"five\\"  // really.")*
    (item "Rows" <(+ 3 3)> "")
})

(rulesets {
    (ruleset "Ruleset/Old" {"Size/5"})*
})

(metadata
    (info {
        (rules "One.
   Two.")
    })
)  // end
"""


def test_everything_but_the_layout_is_kept():
    assert reformat(UNTIDY) == TIDY
    assert reformat(TIDY) == TIDY
    assert parse(TIDY) == parse(UNTIDY)


@pytest.mark.parametrize("path", SEEDS, ids=lambda path: path.stem)
def test_the_seeds_are_formatted(path):
    assert reformat_file(path.read_bytes(), str(path)) == path.read_bytes()


@pytest.mark.slow
def test_a_game_on_one_line_gets_the_layout_of_a_written_game():
    for path in SEEDS:
        written = format_node(read(path).game)
        assert reformat(" ".join(written.split())) == written + "\n"


@pytest.mark.parametrize(
    "text",
    [
        '("Two" if: (a) if:(b))',
        '(define "Label" if: (a))',
        "(to if: #1 at:#2)",
        '(a P"Owner" -("Size") 1.."Last" ("First")..("Last") "A1" .. "B2")',
        "(play [#] [(a) | (b)] [1 | 2] {[#]})",
        "(< (> 1 2) (<= <A> <B:c>))",
        "((a) (b))",
        "(a (item) ())",
    ],
)
def test_spaces_that_may_matter_stay(text):
    assert reformat(text) == text + "\n"


def test_an_options_words_keep_their_spaces():
    assert '(item "I" <a  b > <> "")' in reformat('(option "O" <O> args:{<a> <b>} {(item "I" <a  b ><> "")})')


def test_an_options_words_on_several_lines_are_formatted_once():
    formatted = reformat('(option "O" <O> args:{<a> <b>} {(item "I" <\na\nb\n> <(c // d\n)> "")})')
    assert '(item "I" <a b>\n' in formatted
    assert reformat(formatted) == formatted


def test_comments_in_a_list_of_numbers_end_its_rows():
    assert (
        reformat("(a {1\n2 // top\n3\n// last\n4})")
        == "(a {\n    1 2  // top\n    3\n    // last\n    4\n})\n"
    )


GAPS = st.sampled_from([" ", " ", "\n", "\n\n\n", "\t", " // beside\n", "\n// above ) \n", "\n\n//\n\n"])


@pytest.mark.slow
@given(st.data())
def test_any_layout_keeps_its_meaning_and_comments_and_is_formatted_once(data):
    tokens = re.findall(r'"[^"]*"|\w+:|[(){}]|[^\s(){}]+', str(read(data.draw(st.sampled_from(LAID_OUT)))))
    gaps = data.draw(st.dictionaries(st.integers(0, len(tokens) - 1), GAPS, max_size=25))
    text = "".join(token + gaps.get(at, " ") for at, token in enumerate(tokens))
    formatted = reformat(text)
    assert "".join(formatted.split()) == "".join(text.split())
    assert re.findall("//.*", formatted) == [found.rstrip() for found in re.findall("//.*", text)]
    assert parse(formatted) == parse(text)
    assert reformat(formatted) == formatted


def test_a_fault_in_the_layout_is_caught(monkeypatch):
    lay_out = reformatting.lay_out
    for old, new in (("0.50", "0.5"), ("// anywhere", ""), ('"A1"..', '"A1" ..'), ("(players", "players")):
        monkeypatch.setattr(
            reformatting, "lay_out", lambda piece, a=old, b=new: [x.replace(a, b) for x in lay_out(piece)]
        )
        with pytest.raises(LudemeError, match="could change its meaning"):
            reformat(UNTIDY)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (b"", "cp1252"),
        (b"", "utf-16-be"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
    ],
)
def test_a_file_stays_as_it_was_saved(mark, encoding, end):
    def saved(text):
        return mark + text.replace("Rows", "Mühle €").replace("\n", end).encode(encoding)

    assert reformat_file(saved(UNTIDY), "f") == saved(TIDY)


def test_text_in_an_unknown_encoding_is_never_garbled():
    untidy, tidy = (text.replace("Rows", "Kółko").encode("cp1250") for text in (UNTIDY, TIDY))
    assert reformat_file(untidy, "f") == tidy
