import pickle

import pytest

from evolve.errors import RunError
from evolve.history import EvidenceClaim, Period, read_evidence
from ludemes.analysis.patterns import figures_to_meet, occurrences
from ludemes.syntax import parse_node

FILE = """note = "Illustrative."

[[evidence]]
kind = "Rules-text"
source = "Ovid, Tristia"
place = "Rome"
date = "1st century CE"
confidence = "80%"
supports = ["custodial", "(move Slide ...)"]
excludes = "dice"

[evidence.context]
gender = "women"

[[evidence]]
kind = "artefact"
source = "A board"
place = [32.8, 12.5]
date = [-100, "200 CE"]
confidence = "certain"
supports = ["(rectangle 5 _)"]
excludes = ["track"]
"""


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "e.toml").write_text(text, encoding=encoding)
        return read_evidence(tmp_path / "e.toml")

    return read


def test_every_key_is_read(read):
    evidence = read(FILE)
    text, board = evidence.items
    assert (text.kind, text.confidence, text.location.name) == ("rules text", 0.8, "Rome")
    assert text.claims == (
        EvidenceClaim("custodial", True),
        EvidenceClaim("(move Slide ...)", True),
        EvidenceClaim("dice", False),
    )
    assert (text.period, text.context) == (Period(1, 100), (("gender", "women"),))
    assert (board.kind, board.confidence, board.period) == ("artifact", 1, Period(-100, 200))
    assert (board.location.latitude, board.location.longitude, evidence.note) == (32.8, 12.5, "Illustrative.")
    assert pickle.loads(pickle.dumps(evidence)) == evidence


def test_a_file_from_windows_reads_the_same(read):
    assert read(FILE.replace("\n", "\r\n"), "utf-16") == read(FILE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            '"custodial"',
            '"custodail"',
            'item 1: supports: "custodail" is not a ludeme: did you mean "custodial"?',
        ),
        ("move Slide ...", "move Slid ...", 'did you mean "Slide"?'),
        ("move Slide ...", "mvoe Slide ...", 'did you mean "move"?'),
        ("move Slide ...", "dice nun:2 ...", 'did you mean "num"?'),
        ("move Slide ...", "dice num:...", "write num:_ for any value"),
        ("move Slide ...", "dice d:4", "write ... for the arguments that are left out"),
        ("move Slide ...)", "move Slide ...", "cannot be read"),
        ('"80%"', "80", "item 1: confidence 80: write a number above 0 and at most 1"),
        ('"80%"', "true", "item 1: confidence True: write a number"),
        ('"Rome"', '"Roem"', 'item 1: place "Roem": the gazetteer lacks it: did you mean "Rome"?'),
        ("[32.8, 12.5]", "[132.8, 12.5]", "item 2: place [132.8, 12.5]: the latitude"),
        ('"1st century CE"', "2600", "item 1: date 2600: 2600 lies in the future"),
        ("Rules-text", "rule text", 'did you mean "rules text"?'),
        ('source = "A board"', "", "item 2: source is missing"),
        ("excludes", "exclude", 'unknown key exclude: did you mean "excludes"?'),
        ("[evidence.context]", "", "it belongs in [evidence.context]"),
        ('gender = "women"', "supports = []", "it belongs above [evidence.context]"),
        ('excludes = "dice"', 'excludes = "custodial"', "item 1 both supports and excludes custodial"),
        ('note = "Illustrative."', 'kind = "artifact"', "write it below a line [[evidence]]"),
        ("[[evidence]]", "[[item]]", "must begin with the line [[evidence]]"),
    ],
)
def test_an_error_names_the_cause(read, old, new, message):
    with pytest.raises(RunError) as error:
        read(FILE.replace(old, new))
    assert message in str(error.value)


def test_only_certain_items_may_not_contradict_each_other(read):
    disputed = FILE.replace('["track"]', '["custodial"]')
    assert len(read(disputed).items) == 2
    with pytest.raises(RunError, match="item 1 supports custodial and item 2 excludes it"):
        read(disputed.replace('"80%"', "1"))


@pytest.mark.parametrize(
    ("pattern", "count"),
    [
        ("custodial", 1),
        ("step", 1),
        ("move Slide", 0),
        ("move Slide | move Step | move Hop", 2),
        ("(rectangle 5 6)", 1),
        ("(rectangle _ 6)", 1),
        ("(rectangle 5 6 ...)", 1),
        ("(rectangle _)", 0),
        ("(rectangle 6 ...)", 0),
        ("(move ... Orthogonal ...)", 2),
        ("(place ... count:_)", 1),
        ("(place ... count:7)", 0),
        ('(place "Disc|Pawn" ...)', 0),
        ("(equipment {... (hand _)})", 1),
        ("(end (containing (count Pieces ...)))", 1),
        ("(end (containing (custodial ...)))", 0),
    ],
)
def test_patterns_match(seed, pattern, count):
    assert len(occurrences(pattern, seed("latrunculi"))) == count


def test_only_certain_evidence_is_a_constraint(read, seed):
    evidence = read(FILE)
    assert [finding.met for finding in evidence.findings(seed("latrunculi"))] == [
        True,
        False,
        True,
        True,
        True,
    ]
    assert evidence.breaches(seed("latrunculi")) == []
    assert evidence.breaches(seed("ur")) == [
        "lacks (rectangle 5 _), against certain evidence (A board)",
        "has track, against certain evidence (A board)",
    ]
    assert evidence.favour(seed("latrunculi").rules) == 0.8
    assert evidence.favour(seed("ur").equipment) == -1.8


@pytest.mark.parametrize(
    ("claim", "rules", "changes"),
    [
        ("(is Line 5)", "{(is Line 4) (is Line 3) (is Line 4)}", [("4", "5"), ("4", "5")]),
        ("(is Line 3)", "{(is Line 4) (is Line 3)}", []),
        ("(rectangle 3 10)", "(board (rectangle 3 3))", [("3", "3"), ("3", "10")]),
        ('(place "B" count:9)', '{(place "A" count:1) (place "B" count:2)}', [("2", "9")]),
        ('(place "C" count:9)', '(place "A" count:1)', [("1", "9")]),
    ],
)
def test_the_numbers_by_which_rules_miss_a_claim(claim, rules, changes):
    assert [(old.text, new) for old, new in figures_to_meet(claim, parse_node(rules))] == changes
