"""The commands and pages of the workbench, as a designer uses them."""

import json
from pathlib import Path

import pytest

import evolve
from ludogen.cli import main
from tests.browser import downloaded, fits_its_width
from tests.in_process import without_workers
from tests.judging import BRIEF, LENIENT, as_flags, brief
from tests.playing import describe

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
HEX, FOUR = ROOT / "tests/engine/solved/hex-3x3.lud", ROOT / "seeds/connect-four.lud"
MARKUP = "<img src=x onerror=alert(1)>@rules@"
QUICK = brief(total_fuel=6_000_000_000) | LENIENT | {"limits.min_duration": 8}


@pytest.fixture(scope="module")
def analysis(tmp_path_factory):
    folder = tmp_path_factory.mktemp("analysis")
    (folder / "hex.lud").write_text(HEX.read_text().replace("Hex 3x3", MARKUP))
    flags = ["-o", str(folder / "a.html"), *as_flags(QUICK)]
    with without_workers():
        assert main(["analyse", str(folder / "hex.lud"), str(FOUR), *flags]) == 0
    return folder / "a.html"


@pytest.fixture(scope="module")
def tuning(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tuning")
    option = '(option "Goal" <Goal> args:{<n>} {(item "Short" <2> "")* (item "Long" <4> "")})'
    (folder / "game.lud").write_text(
        describe(end="(if (is Line <Goal:n>) (result Mover Win))").replace("Test", MARKUP[:-7]) + option
    )
    flags = [
        "--out",
        str(folder / "out"),
        "--tries",
        "6",
        *as_flags(
            BRIEF
            | LENIENT
            | {"limits.min_duration": 8, "limits.max_drawishness": 1, "limits.min_completion": 0}
        ),
    ]
    assert main(["tune", str(folder / "game.lud"), *flags]) == 0
    return folder / "out"


def test_the_json_has_the_verdict_of_measure_with_any_number_of_workers(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings, printed = QUICK | {"playtest.total_fuel": 10**9}, []
    for workers in ("1", "2"):
        assert main(["analyse", str(HEX), "--json", "--workers", workers, *as_flags(settings)]) == 0
        printed.append(capsys.readouterr().out)
    found, verdict = json.loads(printed[0]), evolve.measure(HEX, settings=settings)
    assert printed[0] == printed[1] and not list(tmp_path.iterdir())
    assert (found["viable"], found["fitness"], found["unavailable"]) == (False, verdict.fitness, {})
    assert [(flaw["kind"], verdict.detail in flaw["evidence"]) for flaw in found["flaws"]] == [
        (verdict.reason, True)
    ]
    assert (found["relatives"][0]["name"], found["relatives"][0]["novelty"]) == ("Hex", 0)


@pytest.mark.parametrize("command", ["analyse", "tune"])
def test_what_cannot_be_studied_is_refused_before_any_work(command, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "three.lud").write_text(describe(players="3"))
    (tmp_path / "mine.html").write_text("My own page")
    assert main([command, "three.lud"]) == 1 and "need 2 players" in capsys.readouterr().err
    assert main([command, str(HEX), "--out", "mine.html"]) == 2 and "mine.html" in capsys.readouterr().err
    assert len(list(tmp_path.iterdir())) == 2


def test_an_analysis_is_compared_stepped_through_and_solved(any_page, analysis, tmp_path):
    page = any_page
    page.goto(analysis.as_uri())
    assert page.locator("tr:has-text('Verdict') b").all_text_contents() == ["Flawed: too short", "Holds up"]
    page.locator("#comparison a").first.click()
    page.wait_for_selector("#verdict [data-state=replay]")
    page.locator("#verdict").get_by_role("button", name="End", exact=True).click()
    assert " wins: the piece just played is part of a chain" in page.text_content("#verdict .lg-status")
    assert sorted(
        each.get_attribute("data-move") for each in page.locator(".opening[data-value='1']").all()
    ) == ["A1", "A2", "B2", "C2", "C3"]
    assert (page.text_content("h1"), page.locator("img[src=x]").count(), fits_its_width(page)) == (
        MARKUP,
        0,
        True,
    )
    sent = downloaded(page, "Save as a page", tmp_path)

    page.locator("nav a").last.click()
    page.wait_for_selector("#puzzle-1 [data-state=person]")
    puzzle = json.loads(downloaded(page, "JSON", tmp_path).read_text())["puzzles"]["puzzles"][0]
    sites = page.locator("#puzzle-1 [data-state=person] [data-role]")
    sites.filter(has_not_text=f"{puzzle['line'][0]}:").first.click()
    page.wait_for_selector("#puzzle-1 :text('does not win in time')")
    for ply, name in list(enumerate(puzzle["line"]))[::2]:
        if ply:
            page.wait_for_selector(f"#puzzle-1 .lg-log li:nth-child({ply})")
        sites.filter(has_text=f"{name}:").click()
    page.wait_for_selector("#puzzle-1 :text('You won')")
    assert page.locator("#course .chart svg").count() == 3 and fits_its_width(page)

    page.goto(sent.as_uri())
    page.locator("[data-state=person] [data-role]").first.click()
    page.wait_for_selector(".lg-log li:nth-child(2)")
    assert (page.title(), page.text_content("h1"), page.locator("img[src=x]").count()) == (MARKUP, MARKUP, 0)
    assert page.locator("#rules figure").count() and fits_its_width(page)


def test_a_tuning_shows_its_trade_offs_and_plays_its_best_version(any_page, tuning):
    page = any_page
    page.goto((tuning / "report.html").as_uri())
    assert "it is over too soon" in page.text_content("#findings") and "Goal/Long" in page.text_content(
        "#findings table"
    )
    assert page.locator("#all tbody tr").count() == 6 and fits_its_width(page)
    page.get_by_label("Up").select_option("size")
    page.wait_for_selector("#trade-offs .title:text('Size')")
    page.locator("#findings a").first.click()
    page.locator("[data-state=person] [data-role]").first.click()
    page.wait_for_selector(".lg-log li:nth-child(2)")
    assert page.text_content("#source pre") in [file.read_text() for file in tuning.glob("games/*.lud")]
    assert not page.locator("img[src=x]").count() and fits_its_width(page)
