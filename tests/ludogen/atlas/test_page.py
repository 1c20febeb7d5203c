import pytest
from playwright.sync_api import expect

from ludogen.atlas.pictures.frames import MOST_ROWS
from ludogen.cli import main
from tests.ludogen.atlas.conftest import HOSTILE, LINE

pytestmark = pytest.mark.slow


@pytest.fixture
def atlas(page, library, tmp_path):
    (library / "<b>open.lud").write_text('(game "<img src=x onerror=alert(2)>"')
    assert main(["atlas", str(library), "--out", str(tmp_path / "out")]) == 1
    page.goto((tmp_path / "out" / "atlas.html").as_uri())
    return page


def test_the_slider_shows_what_is_attested_by_each_year(atlas):
    atlas.get_by_role("link", name="Map", exact=True).click()

    def shown(kind):
        return sorted(
            title.split(": ", 1)[1] for title in atlas.locator(f".site.{kind} title").all_text_contents()
        )

    slider = atlas.get_by_role("slider")
    expect(atlas.locator("output")).to_have_text("900 CE")
    assert (shown("current"), shown("earlier"), shown("undated")) == (["Step"], ["Four", "Three"], [HOSTILE])
    slider.press("Home")
    expect(atlas.locator("output")).to_have_text("1400 BCE")
    assert (shown("current"), shown("earlier")) == (["Three"], [])
    slider.press("ArrowRight")
    assert (shown("current"), shown("earlier")) == (["Four"], ["Three"])
    expect(atlas.locator("#tally")).to_contain_text(
        "2 games dated no later than 100 BCE. 1 game placed but undated. 2 games unplaced"
    )
    atlas.get_by_role("checkbox").uncheck()
    assert shown("undated") == []
    atlas.locator(".site.current").click()
    expect(atlas.locator("#details h2")).to_have_text("Four")


def test_names_stay_text_in_every_view(atlas):
    atlas.get_by_label("Find a game").fill(HOSTILE)
    for title in ("Influence", "Ludemes", "Map", "Phylogeny", "Games"):
        link = atlas.get_by_role("link", name=title, exact=True)
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        expect(atlas.locator("#details h2")).to_have_text(HOSTILE)
        assert HOSTILE in atlas.locator("section").text_content()
        assert atlas.locator("img, b").count() == 0
    expect(atlas.locator("tr", has_text="Cards").first).to_contain_text("unplacedundated")
    assert "<b>open.lud" in atlas.locator("#faults").text_content()


def test_a_click_chooses_a_game_and_a_drag_only_pans(atlas):
    atlas.get_by_role("link", name="Influence", exact=True).click()
    dot = atlas.locator("#influence-view .game", has_text="Both").locator("use").first
    dot.click()
    expect(atlas.locator("#details")).to_contain_text("May draw on")
    assert atlas.locator(".link.chosen").count() >= 1
    atlas.get_by_label("Zoom in").click()
    before, frame = dot.bounding_box(), atlas.locator(".viewer").bounding_box()
    atlas.mouse.move(frame["x"] + 300, frame["y"] + 200)
    atlas.mouse.down()
    atlas.mouse.move(frame["x"] + 400, frame["y"] + 200, steps=3)
    atlas.mouse.up()
    assert dot.bounding_box()["x"] == pytest.approx(before["x"] + 100, abs=1)
    expect(atlas.locator("#details h2")).to_have_text("Both")


def test_a_crowd_is_a_wheel_that_names_the_kin_of_the_chosen_game(page, tmp_path, placement):
    for number in range(MOST_ROWS + 1):
        text = placement(LINE.format(3 + number % 4), f"(square {5 + number // 4})").replace(
            "Test", f"G{number}"
        )
        (tmp_path / f"{number}.lud").write_text(f'{text}\n(metadata (info {{(date "{1900 + number}")}}))')
    assert main(["atlas", str(tmp_path), "--out", str(tmp_path)]) == 0
    page.goto(f"{(tmp_path / 'atlas.html').as_uri()}#influence")
    expect(page.locator(".tag").first).to_be_visible()
    page.get_by_label("Find a game").fill("G50")
    sources = page.locator("#details h3:text('May draw on') + ul button").all_text_contents()
    assert {"G50"} < set(page.locator(".tag").all_text_contents()) <= {"G50", *sources}
