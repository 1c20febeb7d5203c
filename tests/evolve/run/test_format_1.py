"""A run that the first release began: reading leaves it as it is, and resuming upgrades it wholly or not at all."""

import json
import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

import evolve
from evolve.genome import Origin
from evolve.output import store as stores
from evolve.output.files import game_text, write_game
from evolve.output.records import closest_seed_of
from evolve.output.rows import upgrade_from
from evolve.output.store import Store
from evolve.search.mating import Mating
from evolve.variation import Variation

FIXTURE = Path(__file__).with_name("format-1")


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FIXTURE / "run", tmp_path / "run")


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def query(folder, statement):
    with closing(sqlite3.connect(folder / "run.db")) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.mark.parametrize("is_writable", [True, False])
def test_reading_it_changes_nothing(folder, monkeypatch, is_writable):
    if not is_writable:
        # Permissions would not stop the superuser.
        connect = sqlite3.connect
        monkeypatch.setattr(stores, "_connect", lambda path: connect(f"{path.as_uri()}?mode=ro", uri=True))
    before = contents(folder)
    records = evolve.records(folder, all_candidates=True)
    assert contents(folder) == before
    assert all(
        record["operators"] and record["parents"] for record in records if record["status"] == "written"
    )


def test_what_it_guessed_of_origins_is_not_passed_on(folder):
    first = evolve.records(folder)[0]["candidate"]
    query(folder, "CREATE TABLE IF NOT EXISTS traits (number INTEGER PRIMARY KEY, traits TEXT NOT NULL)")
    query(folder, f"""INSERT OR REPLACE INTO traits VALUES ({first}, '{{"live_seeds": "Clobber"}}')""")
    assert {record["live_seeds"] for record in evolve.records(folder)} == {""}
    with Store.open(folder / "run.db") as store:
        assert "Where its rules came from was not recorded." in game_text(store, store.candidate(first))


def test_a_game_keeps_the_traits_that_it_was_written_with(folder):
    with Store.open(folder / "run.db") as store:
        game = store.new_games()[0]
        other = next(seed.label for seed in store.seeds() if seed != closest_seed_of(store, game))
    kept = {"closest_seed": other, "live_seeds": other}
    query(folder, "CREATE TABLE IF NOT EXISTS traits (number INTEGER PRIMARY KEY, traits TEXT NOT NULL)")
    query(folder, f"INSERT OR REPLACE INTO traits VALUES ({game.number}, '{json.dumps(kept)}')")
    with Store.create(folder / "run.db") as store:
        write_game(folder, store, game)
        assert store.traits(game.number) == kept
        assert closest_seed_of(store, game).label == other
        assert f"Its closest seed is {other}." in game_text(store, game)
    assert evolve.records(folder)[0]["closest_seed"] == other


def test_an_upgrade_only_adds_columns(folder):
    rows, records = query(folder, "SELECT * FROM candidates"), evolve.records(folder, all_candidates=True)
    for _ in range(2):
        with Store.create(folder / "run.db") as store:
            store.upgrade()
            assert store.meta()["format"] == "4"
    assert query(folder, "SELECT * FROM candidates") == [(*row, *[None] * 12) for row in rows]
    assert evolve.records(folder, all_candidates=True) == records


@pytest.mark.parametrize("done", range(1, len(upgrade_from(1)) + 1))
def test_an_upgrade_that_is_cut_short_leaves_format_1(folder, monkeypatch, done):
    write, written = Store._write, count()

    def write_some(*arguments):
        write(*arguments)
        if next(written) == done:
            raise KeyboardInterrupt

    rows = query(folder, "SELECT * FROM candidates")
    monkeypatch.setattr(Store, "_write", write_some)
    with pytest.raises(KeyboardInterrupt), Store.create(folder / "run.db") as store:
        store.upgrade()
    assert query(folder, "PRAGMA user_version") == [(1,)]
    assert query(folder, "SELECT * FROM candidates") == rows


def test_a_child_of_its_games_has_origins_only_for_what_was_traced(folder):
    with Store.open(folder / "run.db") as store:
        mother, father = store.new_games()[0].individual(), store.candidate(1).individual()
    child = Mating(999, mother, father, 1, Variation(crossover=1, mutations=0)).proposal()
    assert set(child.origins) - {Origin(999, 0)} == {None, Origin(1)}
