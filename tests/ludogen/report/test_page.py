"""The report of a real run, whose seeds have names that a page or a spreadsheet could take for code."""

import csv
import json
import re
import shutil
import sqlite3
import zlib
from base64 import b64decode
from collections import Counter
from pathlib import Path

import pytest

import evolve
import ludemes
from engine.inspection import field_of
from evolve.output.store import Store
from evolve.search.descriptors import describe
from ludogen.cli import main
from ludogen.report import document, write_report
from ludogen.report.details import GameJob, prepare
from tests.browser import downloaded, fits_its_width
from tests.in_process import without_workers
from tests.judging import BRIEF, LENIENT, as_toml

pytestmark = pytest.mark.slow

MARKUP = "<script>alert(1)</script><img src=x onerror=alert(2)>"
NAMES = ["=1+1 " + MARKUP, "@SUM <!-- </script>"]
SEED = """// {name}
(game "{name}" (players 2)
  (equipment {{(board {board}) (piece "<b>Disc</script>" Each)}})
  (rules (play (move Add (to (sites Empty)))) (end {end})))
"""
RULES = [
    {
        "board": "(square 5)",
        "end": "{(if (is Line 4) (result Mover Win)) (if (is Line 3) (result Mover Loss))}",
    },
    {"board": "(hex 3)", "end": "(if (is Connected 3 Sides) (result Mover Win))"},
]
CONFIG = """
seed_games = ["0.lud", "1.lud"]
shipped_games = false
offspring = 14
workers = 1
search.lookahead = 4
variation = {max_sites = 30, crossover = 0.9, mutations = 0.3}
""" + as_toml(
    BRIEF
    | LENIENT
    | {
        "playtest.random_games": 30,
        "playtest.iterations": 30,
        "playtest.deep_iterations": 30,
        "limits.min_duration": 6,
    }
)
AT_REST = "#play [data-state=person], #play [data-state=over]"


@pytest.fixture(scope="module")
def folder(tmp_path_factory, brief_contests):
    home = tmp_path_factory.mktemp("a run")
    for number, (name, parts) in enumerate(zip(NAMES, RULES, strict=True)):
        (home / f"{number}.lud").write_text(SEED.format(name=name, **parts), encoding="utf-8")
    (home / "run.toml").write_text(CONFIG, encoding="utf-8")
    with without_workers():
        return evolve.evolve(home / "run.toml")


@pytest.fixture(scope="module")
def games(folder):
    found = [game for game in evolve.records(folder) if not game["variant_of"]]
    assert len(found) >= 3
    return found


@pytest.fixture
def copy(folder, tmp_path):
    """Copies the run's database, and changes the copy by SQL."""

    def copy(*statements):
        shutil.copy(folder / "run.db", tmp_path)
        connection = sqlite3.connect(tmp_path / "run.db")
        connection.executescript(";".join(statements))
        connection.close()
        return tmp_path

    return copy


def visit(page, folder, fragment=""):
    page.goto(f"{(folder / 'report.html').as_uri()}#{fragment}")
    page.wait_for_selector("h1")


def listed(page):
    return page.locator("#written .card-name").all_text_contents()


def is_titled(page, title):
    page.wait_for_function("(title) => document.querySelector('h1').textContent === title", arg=title)
    return True


def test_twins_and_variants_are_folded_under_their_games(page, copy, games, in_process):
    best, twin, variant = games[:3]
    changed = copy(
        "UPDATE candidates SET variant_of = NULL",
        f"UPDATE candidates SET variant_of = '{twin['name']}' WHERE number = {best['candidate']}",
        "UPDATE candidates SET name = NULL, reason = 'variant', novelty = 0, variant_of = "
        f"(SELECT name FROM candidates WHERE number = 0) WHERE number = {variant['candidate']}",
    )
    assert [game["variant_of"] for game in evolve.records(changed) if game["variant_of"]] == [best["name"]]
    visit(page, write_report(changed, 1).parent)
    assert best["name"] in listed(page) and not {twin["name"], variant["name"]} & set(listed(page))
    assert page.locator("#variants").inner_text().startswith(f"{NAMES[0]}: candidate {variant['candidate']} ")
    page.locator("#written a").first.click()
    assert is_titled(page, best["name"])
    told = page.locator("#novelty").inner_text()
    assert f"nearest known game is {best['nearest_known']}" in told and f"Its twins: {twin['name']}" in told
    assert page.locator("#novelty .changes > li").count()


def test_the_gallery_sorts_and_filters_and_back_returns_to_it(page, folder, games):
    visit(page, folder)
    assert listed(page) == [game["name"] for game in games]
    page.wait_for_function("() => document.querySelector('#written img')?.naturalWidth > 0")

    page.get_by_label("Sort by").select_option("duration")
    assert listed(page) == [game["name"] for game in sorted(games, key=lambda game: -game["duration"])]
    page.get_by_role("button", name="Highest first").click()
    assert listed(page) == [game["name"] for game in sorted(games, key=lambda game: game["duration"])]

    # The games depend on how breeding works today, so this looks for a filter that parts them.
    facet, word = next(
        (facet, word)
        for facet in ("tiling", "win", "capture")
        for word in games[0][facet].split(" + ")
        if any(word not in game[facet].split(" + ") for game in games)
    )
    page.select_option(f"[name={facet}]", word)
    assert set(listed(page)) == {game["name"] for game in games if word in game[facet].split(" + ")}
    page.get_by_label("Find").fill(games[0]["name"].upper())
    assert listed(page) == [games[0]["name"]]

    page.locator("#written a").press("Enter")
    assert is_titled(page, games[0]["name"])
    assert page.url.endswith(f"#game/{games[0]['candidate']}")
    page.go_back()
    page.wait_for_selector("#written a:focus")
    page.reload()
    page.get_by_role("link", name="Show all").click()
    page.wait_for_function("(all) => document.querySelectorAll('#written a').length === all", arg=len(games))


def test_search_reads_the_rules_and_each_menu_counts_what_the_others_leave(page, folder, games):
    visit(page, folder)
    page.get_by_label("Find").fill("Hexagons")
    hexagonal = [game for game in games if "hexagon" in str(ludemes.explain(folder / game["file"]))]
    assert listed(page) == [game["name"] for game in hexagonal] != []
    for option in page.locator("[name=length] option").all_text_contents()[1:]:
        page.select_option("[name=length]", label=option)
        low, *high, count = map(int, re.findall(r"\d+", option))
        assert listed(page) == [
            each["name"] for each in hexagonal if low <= each["duration"] + 0.5 < (high or [9999])[0] + 1
        ]
        assert (
            count
            == len(listed(page))
            == sum(
                int(re.findall(r"\d+", each)[-1])
                for each in page.locator("[name=tiling] option").all_text_contents()[1:]
            )
        )


def test_one_game_is_spoken_of_as_one_and_an_empty_address_opens_none(page, copy, games, in_process):
    others = "UPDATE candidates SET reason = 'shallow', name = NULL WHERE parents != '[]'"
    others += f" AND number != {games[0]['candidate']}"
    visit(page, folder := write_report(copy(others, "UPDATE candidates SET variant_of = NULL"), 1).parent)
    assert page.text_content(".intro").startswith("1 new gameIt passed")
    visit(page, folder, "game/")
    assert is_titled(page, "No such game")


def test_stars_notes_a_game_and_the_place_outlive_a_reload_in_any_browser(any_page, folder, games, tmp_path):
    page, (first, second, third) = any_page, (game["name"] for game in games[:3])
    visit(page, folder, "games?sort=by-name")
    for name in (first, second):
        page.get_by_role("button", name=f"Star {name}").click()
    page.locator("#written a", has_text=third).first.click()
    page.get_by_label("Your rating").select_option("1")
    page.get_by_label("Your notes").fill(MARKUP)
    page.locator("#play [data-state=person] [data-role]").first.click()
    page.wait_for_selector("#play .lg-log li")
    top = page.evaluate("scrollTo(0, 300), scrollY")
    page.reload()
    page.wait_for_selector("#play .lg-log li")
    assert (page.get_by_label("Your notes").input_value(), page.evaluate("scrollY")) == (MARKUP, top)
    assert fits_its_width(page)
    page.click("#to-games")
    page.get_by_label("Your marks").select_option("starred")
    assert listed(page) == sorted([first, second]) and fits_its_width(page)
    exported = json.loads(downloaded(page, "Export favourites", tmp_path).read_text(encoding="utf-8"))
    opinions = {each["name"]: (each["starred"], each["rating"], each["note"]) for each in exported["games"]}
    assert opinions == {first: (True, None, ""), second: (True, None, ""), third: (False, 1, MARKUP)}


def test_favourites_are_imported_elsewhere_and_bred_from(page, folder, games, tmp_path, in_process):
    visit(page, folder)
    for game in games[:2]:
        page.get_by_role("button", name=f"Star {game['name']}").click()
    file = downloaded(page, "Export favourites", tmp_path)
    page.evaluate("localStorage.clear()")
    page.reload()
    page.set_input_files("#favourites input", file)
    page.wait_for_selector("text=2 starred, of 2")
    assert main(["evolve", str(file), "--set", "offspring=3"]) == 0
    bred = tmp_path / "favourites-001"
    seeds = [each["name"] for each in evolve.records(bred, all_candidates=True) if each["status"] == "seed"]
    assert sorted(seeds) == sorted(game["name"] for game in games[:2])
    file.unlink()
    assert (
        main(["evolve", str(bred / "config.toml"), "--out", str(bred), "--resume", "--set", "offspring=4"])
        == 0
    )
    assert (bred / "config.toml").read_text(encoding="utf-8").count("rating = 5") == 2


def test_a_game_is_played_by_clicking_to_the_end_that_python_reaches(page, folder, games):
    visit(page, folder, f"game/{games[0]['candidate']}")
    # The end may come between a look and a click, and "Play again" would then be clicked for ever.
    moves = page.locator("#play [data-state=person]").locator("[data-role] .lg-hit, .lg-actions button")
    end = page.locator("#play [data-state=over] .lg-status")
    for _ in range(200):
        moves.or_(end).last.click()
        if end.count():
            break
    with ludemes.load(folder / games[0]["file"]) as game:
        state = game.start()
        for entry in page.locator("#play .lg-log li").all():
            state = state.play(state.moves()[int(entry.get_attribute("data-choice"))])
        assert state.over
        verdict = {1: "You won", 1.5: "A draw", 2: "You lost"}[
            state.ranks[field_of(state, "seats").index(1) - 1]
        ]
    assert verdict in page.text_content("#play .lg-status strong")


def test_the_sample_is_stepped_through_with_its_lead(page, folder, games):
    visit(page, folder, f"game/{games[0]['candidate']}")
    page.get_by_role("button", name="Watch a sample game").click()
    page.wait_for_selector("#sample [data-state=replay]")
    page.get_by_role("button", name="Next move").click()
    assert page.text_content("#lead").startswith("Lead after move 1: ")
    plies = page.locator("#sample .lg-log li").count()
    page.click("#sample .scrub")
    assert f"Move {page.input_value('#sample input')} of {plies}" in page.text_content("#sample .lg-status")
    assert abs(int(page.input_value("#sample input")) - plies / 2) <= 1
    page.get_by_role("button", name="End", exact=True).click()
    outcome = "1.00 for the " if "wins" in page.text_content("#sample .lg-status strong") else "level"
    assert page.text_content("#lead").startswith(f"Lead after move {plies}: {outcome}")


def test_a_games_page_has_its_rules_file_figures_and_family(page, folder, games):
    game = next(game for game in games if game["father"] is not None)
    visit(page, folder, f"game/{game['candidate']}")
    assert page.locator("#rules h3").count() >= 3
    text = (folder / game["file"]).read_text(encoding="utf-8")
    assert page.text_content("#source pre") == text
    with page.expect_download() as download:
        page.locator("#source a[download]").click()
    assert download.value.suggested_filename == Path(game["file"]).name
    assert Path(download.value.path()).read_text(encoding="utf-8") == text

    everyone = evolve.records(folder, all_candidates=True)
    family = [game, everyone[game["mother"]], everyone[game["father"]]]
    cells = page.locator("#metrics tbody tr", has_text="Balance").locator("td").all_text_contents()
    figures = [float(part) for cell in cells[:3] for part in (cell[:4], cell[4:8], cell[9:])]
    wanted = [each[f"balance{part}"] for each in family for part in ("", "_low", "_high")]
    assert figures == pytest.approx(wanted, abs=0.0051)
    assert page.locator("#inheritance .changes > li").count() >= 1
    assert {each["name"] for each in family} <= set(page.locator("#family .node b").all_text_contents())
    page.locator("#family a.seed").first.click()
    page.wait_for_selector("text=A seed game.")


def test_the_charts_add_up_and_lead_to_their_games(page, folder, games):
    offspring = [each for each in evolve.records(folder, all_candidates=True) if each["status"] != "seed"]
    visit(page, folder, "search")
    levels = page.locator("#funnel .level b").all_text_contents()
    written = [each for each in offspring if each["status"] == "written"]
    assert (levels[0], levels[-1]) == (str(len(offspring)), str(len(written)))
    totals = [line.split("\n") for line in page.locator("#totals .level").all_inner_texts()]
    assert {line[0].lower(): int(line[-1]) for line in totals} == Counter(
        each["reason"] for each in offspring if each["reason"]
    )
    crossed = [each["status"] for each in offspring if "cross" in each["operators"].split("; ")]
    cells = page.locator("#operators tr", has_text="takes a rule from").locator("td").all_text_contents()
    assert cells[:2] == [str(len(crossed)), str(crossed.count("written"))]
    with Store.open(folder / "run.db") as store:
        axes = ("play", "capture", "win", "tiling")
        best = {describe(store.candidate(game["candidate"]), axes): game["fitness"] for game in games[::-1]}
    assert f"a new game: {len(best)}." in page.locator("#coverage").inner_text()
    shown = page.locator("#qd-score").inner_text().partition("kinds: ")[2]
    assert float(shown.split()[0].rstrip(".")) == pytest.approx(sum(best.values()), abs=0.01)

    page.locator("#history a").first.focus()
    for key in ("End", "Enter"):
        page.keyboard.press(key)
    assert is_titled(page, written[-1]["name"])
    page.go_back()
    page.locator("#map a.written").first.click()
    page.wait_for_selector("#inheritance")


def test_names_stay_text_in_the_page_and_in_the_csv(page, folder, games):
    page.set_viewport_size({"width": 360, "height": 740})
    for fragment in ("search", f"game/{games[0]['candidate']}", "game/0", "games"):
        page.goto("about:blank")
        visit(page, folder, fragment)
        page.wait_for_selector(AT_REST if "/" in fragment else "h1")
        assert page.locator("main script, main img[src=x], .prose b, .ludogen b").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if "/" in fragment:
            assert "<b>Disc</script>" in page.text_content("#rules")
    assert page.locator("#seeds .card-name").all_text_contents() == NAMES
    rows = csv.DictReader((folder / "results.csv").read_text(encoding="utf-8").splitlines())
    assert {row["family"] for row in rows} == {f"'{game['family']}" for game in games}


def test_the_command_gives_the_same_file_elsewhere(folder, copy, capsys):
    elsewhere = copy()
    assert main(["report", str(elsewhere)]) == 0
    assert str(elsewhere / "report.html") in capsys.readouterr().out
    text = (elsewhere / "report.html").read_text(encoding="utf-8")
    assert text == (folder / "report.html").read_text(encoding="utf-8")
    assert "content=\"default-src 'none'; " in text
    assert folder.parent.name not in text


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("DELETE FROM candidates", "had bred no offspring"),
        ("UPDATE candidates SET reason = 'shallow', name = NULL WHERE parents != '[]'", "None of the"),
    ],
)
def test_a_run_with_no_games_says_so(page, copy, in_process, statement, words):
    visit(page, write_report(copy(statement), 1).parent)
    assert page.text_content("h1") == "No new games"
    assert words in page.text_content(".intro")
    page.click("#to-search")
    assert is_titled(page, "The search")


def test_a_front_is_drawn_and_lesser_games_have_lighter_pages(page, copy, games, in_process, monkeypatch):
    monkeypatch.setattr(document, "MOST_PLAYABLE", 0)
    config = 'seed_games = "any"\nsearch.algorithm = "nsga2"'
    visit(
        page,
        write_report(copy(f"UPDATE meta SET value = '{config}' WHERE key = 'config'"), 1).parent,
        "search",
    )
    page.wait_for_selector('#front a[aria-label$="on the front"]')
    page.locator(f'#front a[data-game="{games[0]["candidate"]}"]').press("Enter")
    assert is_titled(page, games[0]["name"])
    assert "ludogen play" in page.text_content(".notice")
    assert page.locator("#source pre, #metrics, #inheritance, #rules .prose").count() == 4
    page.wait_for_function("() => document.querySelector('.still img')?.naturalWidth > 0")


def test_the_origins_of_an_older_runs_games_are_said_to_be_unknown(
    page, copy, games, in_process, monkeypatch
):
    monkeypatch.setattr(document, "MOST_PLAYABLE", 0)
    older = copy("UPDATE candidates SET edits = NULL, origins = NULL, kept = NULL")
    visit(page, write_report(older, 1).parent, f"game/{games[0]['candidate']}")
    page.wait_for_selector("#inheritance")
    assert "Origins unknown" in page.text_content(".intro")
    assert "The origins of its rules are unknown" in page.text_content("#inheritance")
    assert set(page.locator("#inheritance .origin").all_text_contents()) == {"Origin unknown"}


def test_rules_without_english_cost_only_their_english(folder, games, monkeypatch):
    def refuse(_):
        raise ludemes.Unsupported("no words for it")

    monkeypatch.setattr(ludemes, "explain", refuse)
    with Store.open(folder / "run.db") as store:
        found = prepare(GameJob(store.candidate(0), None, None, 0, 100, 10_000_000))
    details = json.loads(zlib.decompress(b64decode(found["details"])))
    assert details["faults"] == {"rules": "no words for it"}
    assert {"picture", "player", "sample", "lud"} <= found.keys() | details.keys()


def test_a_failed_worker_costs_only_its_games_page(page, copy, games, monkeypatch):
    monkeypatch.setattr(document.Workers, "_run", lambda self, task, failed: failed("it died"))
    visit(page, write_report(copy(), 1).parent, f"game/{games[0]['candidate']}")
    assert "It cannot be played here: it died." in page.text_content("main")
    assert page.locator("#source pre, #metrics").count() == 2


def test_bad_folders_are_explained(tmp_path, copy, capsys):
    assert main(["report", str(tmp_path)]) == 2
    assert "holds no run.db" in capsys.readouterr().err
    assert main(["report", str(copy("DELETE FROM meta"))]) == 2
    assert "has no config" in capsys.readouterr().err
    (tmp_path / "run.db").write_text("not a database, but long enough to be looked at" * 9)
    assert main(["report", str(tmp_path)]) == 2
    assert "is not a ludogen run" in capsys.readouterr().err
    assert not (tmp_path / "report.html").exists()
