import pytest

import ludemes
from ludemes.syntax import parse
from tests.playing import describe


def refusal(condition="False", **parts):
    with pytest.raises(ludemes.LudemeError) as raised:
        ludemes.load(parse(describe(end=f"(if {condition} (result Mover Win))", **parts)))
    return raised.value


@pytest.mark.parametrize(
    ("condition", "name"),
    [
        ("(>= (count SizeBiggestGroup if:(is Friend (who at:(to)))) 3)", "(count SizeBiggestGroup ...)"),
        ("(= 3 (count SizeBiggestLine Orthogonal))", "(count SizeBiggestLine ...)"),
        ("(= 3 (count SitesPlatformBelow at:0 who:Mover))", "(count SitesPlatformBelow ...)"),
        ("(is Freedom (sites Top))", "(is Freedom ...)"),
        ("(or {(is Full) (is PyramidCorners)})", "(is PyramidCorners ...)"),
        ("(is In 0 (sites Support))", "(sites Support ...)"),
        ("(is Line 3 isVisible:True)", "isVisible: in (is Line ...)"),
        ("(is Line 3 throughHowMuch:2)", "throughHowMuch: in (is Line ...)"),
        ("(is Line 3 useOpposites:False)", "useOpposites: in (is Line ...)"),
        ("(is Pattern {F} froms:(sites Top))", "froms: in (is Pattern ...)"),
        ("(is In 0 (sites Group at:0 isVisible:True))", "isVisible: in (sites Group ...)"),
        ("(is In 0 (sizes Group isVisible:True))", "isVisible: in (sizes Group ...)"),
        ("(= 1 (count Groups (sites Top)))", "(sites Top) in (count Groups ...)"),
    ],
)
def test_what_came_later_is_said_to(condition, name):
    error = refusal(condition)
    assert isinstance(error, ludemes.Unsupported)
    assert error.message == f"{name} came after Ludii 1.3.12, the version that ludogen reads"


@pytest.mark.parametrize(
    "parts", [{"meta": "(noStackOn Fallen)"}, {"start": '(place Random {"Disc1"} False)'}]
)
def test_later_rules_of_other_kinds(parts):
    assert "came after Ludii 1.3.12" in refusal(**parts).message


@pytest.mark.parametrize(
    "condition",
    ["(wobbles 3)", "(is Wobbly)", "(= 1 (count Wobbles))", "(is Line 3 wobbly:True)", "(is Mover Wobbler)"],
)
def test_an_unknown_name_is_told_the_version(condition):
    error = refusal(condition)
    assert error.remedy.endswith("ludogen reads the language of Ludii 1.3.12")
    assert not isinstance(error, ludemes.Unsupported)


@pytest.mark.parametrize(
    "condition", ["(nott True)", "(is Lien 3)", "(is Line 3 exatc:True)", "(is Mover Nxet)", "(is Mover Win)"]
)
def test_a_near_miss_or_a_misplaced_name_is_not(condition):
    assert "1.3.12" not in str(refusal(condition))
