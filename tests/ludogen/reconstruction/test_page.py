"""The report of a real reconstruction, whose names and sources a page could take for code."""

from dataclasses import replace

import pytest

import evolve
from evolve.history import HistoricalEvidence
from ludemes import Unsupported
from ludogen.reconstruction import document, write_report

pytestmark = pytest.mark.slow

MARKUP = "<script>alert(1)</script><img src=x onerror=alert(2)>"
GAME = """(game "{name}" (players 2) (equipment {{(board (square {size})) (piece "Disc" Each)}})
  (rules (play (move Add (to (sites Empty)))) (end {end})))
(metadata {metadata})
"""
DONORS = {
    f"Near {MARKUP}": ("(if (is Line 4) (result Mover Win))", "Babylon, 1500 BCE"),
    "Far": ("(if (is Line 3) (result Mover Loss))", "Peru, 1500"),
}
EVIDENCE = f"""note = "Illustrative {MARKUP}"
[[evidence]]
kind = "artifact"
source = "Tablet {MARKUP}"
note = "Note {MARKUP}"
place = "Ur, {MARKUP}"
date = "2000 BCE"
confidence = 0.8
supports = ["(is Line 4)"]
excludes = ["(result _ Loss)"]
context.status = "royal {MARKUP}"
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("a reconstruction")


@pytest.fixture(scope="module")
def result(home):
    (home / "library").mkdir()
    for number, (name, (end, origin)) in enumerate(DONORS.items()):
        text = GAME.format(name=name, size=6, end=end, metadata=f'(info {{(origin "{origin}")}})')
        (home / "library" / f"{number}.lud").write_text(text)
    concepts = f'(recon {{(concept "Line" True) (concept "{MARKUP}" True)}})'
    (home / "lost.lud").write_text(GAME.format(name=MARKUP, size="[6 | 7]", end="[#]", metadata=concepts))
    (home / "lost.evidence.toml").write_text(EVIDENCE)
    found = evolve.reconstruct(home / "lost.lud", home / "out", library=home / "library")
    assert len(found.completions) == 6
    return found


def visit(page, folder, fragment=""):
    page.goto(f"{(folder / 'report.html').as_uri()}#{fragment}")
    page.wait_for_selector("h1")


def test_the_ranking_and_the_front_lead_to_a_game_that_plays(page, home, result):
    visit(page, home / "out")
    assert page.inner_text("h1") == MARKUP
    assert page.locator(".ranked th a").all_text_contents() == [each.name for each in result.completions]
    scores = map(float, page.locator(".ranked td:last-child").all_text_contents())
    assert list(scores) == pytest.approx([each.score for each in result.completions], abs=0.0051)
    assert "is not understood" in page.inner_text(".notes")
    page.wait_for_selector(".chart a")
    front = {link.get_attribute("href") for link in page.locator(".chart a:has(.front)").all()}
    assert front == {f"#game/{each.rank}" for each in result.completions if each.pareto}

    page.locator('.chart a[href="#game/1"]').press("Enter")
    page.wait_for_selector("#play [data-state=person]")
    assert "line of 4" in page.inner_text("#rules")
    assert page.text_content("#source pre") == (home / "out" / result.completions[0].file).read_text()
    assert "It meets 2 of 2 claims" in page.inner_text("#checklist")
    page.get_by_role("button", name="C3").first.click()
    page.locator(".lg-log li").nth(1).wait_for(state="attached")  # The AI has answered.


def test_an_alternative_shows_its_probability_evidence_and_donors(page, home, result):
    visit(page, home / "out")
    page.get_by_role("link", name="2b").first.click()
    unlikely = page.wait_for_selector(".alternative[aria-current]").text_content()
    assert "(result Mover Loss)" in unlikely
    assert f"✗Tablet {MARKUP} (80%) excludes (result _ Loss)" in unlikely
    assert "They have it with other numbers" in unlikely
    assert "FarPeru, 1500: about 14,000 km away, 3,499 years apart" in unlikely
    likely = page.text_content("[data-anchor='2a']")
    assert f"✓Tablet {MARKUP} (80%) supports (is Line 4)" in likely
    assert f"Near {MARKUP}Babylon, 1500 BCE: about 230 km away, 500 years apart" in likely
    shown = [float(text.strip("%")) / 100 for text in page.locator("#hole-1 .odds b").all_text_contents()]
    assert shown == pytest.approx([each.probability for each in result.holes[0].alternatives], abs=0.0051)

    page.locator("[data-anchor='2a'] .marked a").click()
    item = page.wait_for_selector(".item[aria-current]").text_content()
    assert f"Artifact · Ur, {MARKUP}, 2000 BCE · confidence 80%Note {MARKUP}Status: royal {MARKUP}" in item
    assert "Met by 4 of the 6 listed" in item
    assert "Line is True" in page.inner_text("#concepts")


def test_every_view_fits_a_phone_and_keeps_markup_as_text(page, home, result):
    page.set_viewport_size({"width": 360, "height": 700})
    titles = {"ranking": MARKUP, "holes": "The holes", "game/2": result.completions[1].name}
    for fragment, title in (titles | {"evidence": "The evidence", "game/99": "No such"}).items():
        visit(page, home / "out", fragment)
        page.wait_for_function("(title) => document.title.startsWith(title)", arg=title)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), fragment
        assert page.locator("main img, main script").count() == 0


def test_with_nothing_playable_it_says_why(page, result, tmp_path):
    holes = tuple(replace(hole, alternatives=()) for hole in result.holes)
    write_report(
        tmp_path,
        replace(result, completions=(), holes=holes, notes=("All were drawn.",)),
        HistoricalEvidence(),
    )
    visit(page, tmp_path)
    assert "None could be played" in page.inner_text("main")
    assert page.inner_text(".notes") == "All were drawn."
    page.get_by_role("link", name="Holes").click()
    assert "No playable completion fills it" in page.inner_text("#hole-1")


def test_a_game_without_english_can_still_be_played(page, result, tmp_path, monkeypatch):
    def refuse(rules):
        raise Unsupported("no words for it")

    monkeypatch.setattr(document.ludemes, "explain", refuse)
    best = result.completions[0]
    plain = [
        replace(hole, alternatives=(replace(own, findings=()),))
        for hole, own in zip(result.holes, best.fillings, strict=True)
    ]
    write_report(tmp_path, replace(result, completions=(best,), holes=tuple(plain)), HistoricalEvidence())
    visit(page, tmp_path, "game/1")
    page.wait_for_selector("#play [data-state=person]")
    assert "no words for it" in page.inner_text("#rules")
