import pickle

import pytest

from ludemes.errors import LudemeError, Place, Unsupported, did_you_mean


def error_at(line, word):
    return LudemeError("wrong", Place("g.lud", 3, line.index(word) + 1, line), "fix it")


def test_the_report_and_its_parts():
    error = error_at("\t\t(is\tLien 3)", "Lien")
    assert str(error) == "g.lud:3:7: wrong\n    (is Lien 3)\n        ^^^^\nfix it"
    assert (error.file, error.line, error.column, error.text) == ("g.lud", 3, 7, "Lien")


def test_an_error_without_a_place():
    error = LudemeError("wrong")
    assert (str(error), error.file, error.line, error.column, error.text) == ("wrong", None, None, None, None)


@pytest.mark.parametrize(("before", "after"), [(0, 500), (500, 0), (500, 500)])
def test_long_lines_are_cut_round_the_caret(before, after):
    _, shown, carets, _ = str(error_at("(a) " * before + "Lien" + " (b)" * after, "Lien")).split("\n")
    assert len(shown) < 120
    assert shown.index("Lien") == carets.index("^^^^")


def test_wide_and_control_characters():
    assert str(error_at('"碁\x1b" Lien', "Lien")).split("\n")[1:3] == ['    "碁?" Lien', "          ^^^^"]


def test_errors_survive_the_trip_from_a_worker():
    error = Unsupported("wrong", Place("g.lud", 1, 1, "a"), "fix it")
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy)) == (Unsupported, str(error))


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("Lien", "Line"),
        ("exatc", "exact"),
        ("LINE", "Line"),
        ("fi", "if"),
        ("Wim", "Win"),
        ("Conected", "Connected"),
    ],
)
def test_suggestions(word, meant):
    choices = ["Line", "Loop", "Linked", "exact", "if", "Win", "Connected"]
    assert did_you_mean(word, choices) == f'did you mean "{meant}"?'


def test_no_suggestion_when_nothing_is_close():
    assert did_you_mean("Banana", ["Line", "Loop"]) is None
    assert did_you_mean("Line", []) is None
