import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.errors import RunError
from evolve.genome import BreedingEdit
from evolve.judge.verdict import Rejection, Verdict
from evolve.output.folder import claim, claim_beside
from evolve.output.store import Store
from tests.flawed import FLAW

CANDIDATES = [
    Candidate(
        Proposal(0, "(seed)", 0),
        Evaluation(Verdict(fitness=0.9, flaws=(FLAW, FLAW), player="UCT"), "o", "f"),
        True,
        "'); DROP TABLE",
    ),
    Candidate(
        Proposal(1, None, 0, (0,), (BreedingEdit("mutate"),), "too big"),
        Evaluation(Verdict(Rejection.UNBREEDABLE, "too big")),
        False,
    ),
    Candidate(
        Proposal(2, "(bred)", 0, (0, 1), (BreedingEdit("cross"), BreedingEdit("mutate"))),
        Evaluation(Verdict(None, "", 0.5, {"balance": 0.25, "size": 3}), "o2", "f2", "(pruned)", 0.625),
        True,
        "Found",
    ),
]


def test_candidates_read_back_as_they_were_stored(tmp_path):
    with Store.create(tmp_path / "what? run.db") as store:
        store.set_meta(config="seed = 1")
        for candidate in CANDIDATES:
            store.add(candidate)
    with Store.open(tmp_path / "what? run.db") as store:
        assert list(store.candidates()) == CANDIDATES
        assert store.new_games() == CANDIDATES[2:]
        assert store.meta() == {"format": "4", "config": "seed = 1"}


def test_other_files_are_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "newer.db")) as connection:
        connection.execute("PRAGMA user_version = 99")
    (tmp_path / "text.db").write_text("not a database, but long enough to be taken for one")
    for name, message in [("newer.db", "upgrade"), ("text.db", "not a ludogen"), ("no.db", "not a ludogen")]:
        with pytest.raises(RunError, match=message):
            Store.open(tmp_path / name)


@pytest.fixture
def file(tmp_path):
    with Store.create(tmp_path / "run.db") as store:
        for number in range(40):
            store.add(replace(CANDIDATES[2], proposal=Proposal(number, "(bred)" * 50, 0, (0,))))
            store.keep_traits(number, {"tiling": "square"})
    return tmp_path / "run.db"


def test_a_store_that_is_cut_short_or_blanked_at_the_end_is_refused_and_left_alone(file):
    whole = file.read_bytes()
    cuts = [1, 100, 700, 4096, 5000, len(whole) - 100, len(whole) - 16, len(whole) - 1, len(whole)]
    for damaged in [whole[:-cut] for cut in cuts] + [whole[:-cut] + bytes(cut) for cut in cuts[1:]]:
        for use in (Store.open, Store.copy_of, lambda path: Store.create(path, is_expected=True)):
            file.write_bytes(damaged)
            with pytest.raises(RunError, match="damaged"):
                use(file)
            assert file.read_bytes() == damaged


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE candidates SET metrics = '{' WHERE number = 7",
        "UPDATE candidates SET stage = 'x' WHERE number = 7",
        "UPDATE candidates SET text = CAST(x'ff' AS TEXT) WHERE number = 7",
        "UPDATE candidates SET flaws = '[{}]' WHERE number = 7",
        "UPDATE traits SET traits = '7'",
        "ALTER TABLE traits RENAME COLUMN traits TO other",
        "DROP TABLE meta",
    ],
)
def test_a_garbled_record_is_found_on_opening(file, statement):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(statement)
    with pytest.raises(RunError, match="is damaged"):
        Store.open(file)


def test_a_locked_store_is_not_taken_for_one_without_traits(file):
    with Store.open(file) as store, closing(sqlite3.connect(file)) as other:
        store._connection.execute("PRAGMA busy_timeout = 0")
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            store.traits(0)
        other.execute("DROP TABLE traits")
        other.commit()
        assert store.traits(0) is None


def test_a_store_is_opened_by_its_path_and_synced_to_the_drive(file, monkeypatch):
    """SQLite refuses file://server/share/run.db, which is the URI of a path on a Windows share."""
    monkeypatch.setattr(type(file), "as_uri", lambda path: f"file://server{path}")
    with Store.open(file) as store:
        assert tuple(store._connection.execute("PRAGMA fullfsync").fetchone()) == (1,)


def test_a_folder_with_other_results_is_left_alone(tmp_path):
    (tmp_path / "results.csv").write_text("mine")
    with pytest.raises(RunError, match=r"already holds results\.csv"):
        claim(tmp_path)
    assert [file.name for file in tmp_path.iterdir()] == ["results.csv"]


def test_each_run_of_a_config_gets_a_new_folder(tmp_path):
    assert [claim_beside(tmp_path / "try.toml").name for _ in range(2)] == ["try-001", "try-002"]
