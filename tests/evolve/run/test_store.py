import sqlite3
from contextlib import closing

import pytest

from evolve.errors import RunError
from evolve.fitness.verdict import Reason, Verdict
from evolve.run.folder import claim, claim_beside
from evolve.run.store import Store
from evolve.search.candidates import Candidate, Evaluation, Proposal

CANDIDATES = [
    Candidate(Proposal(0, "(seed)", 0), Evaluation(Verdict(fitness=0.9), "o", "f"), True, "'); DROP TABLE"),
    Candidate(
        Proposal(1, None, 0, (0,), ("mutate",), "too big"),
        Evaluation(Verdict(Reason.UNBREEDABLE, "too big")),
        False,
    ),
    Candidate(
        Proposal(2, "(bred)", 0, (0, 1), ("cross", "mutate")),
        Evaluation(Verdict(None, "", 0.5, {"balance": 0.25, "size": 3}), "o2", "f2", "(pruned)", 0.625),
        True,
        "Found",
    ),
]


def test_candidates_read_back_as_they_were_stored(tmp_path):
    with Store.create(tmp_path / "what? run.db", {"config": "seed = 1"}) as store:
        for candidate in CANDIDATES:
            store.add(candidate)
    with Store.open(tmp_path / "what? run.db") as store:
        assert list(store.candidates()) == CANDIDATES
        assert store.finds() == CANDIDATES[2:]
        assert store.meta() == {"format": "1", "config": "seed = 1"}


def test_other_files_are_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "newer.db")) as connection:
        connection.execute("PRAGMA user_version = 99")
    (tmp_path / "text.db").write_text("not a database, but long enough to be taken for one")
    for name, message in [("newer.db", "upgrade"), ("text.db", "not a ludogen"), ("no.db", "not a ludogen")]:
        with pytest.raises(RunError, match=message):
            Store.open(tmp_path / name)


def test_a_folder_is_claimed_once(tmp_path):
    claim(tmp_path / "a" / "b")
    with pytest.raises(RunError, match="already holds a run"):
        claim(tmp_path / "a" / "b")


def test_a_folder_with_other_results_is_left_alone(tmp_path):
    (tmp_path / "results.csv").write_text("mine")
    with pytest.raises(RunError, match=r"already holds results\.csv"):
        claim(tmp_path)
    assert [file.name for file in tmp_path.iterdir()] == ["results.csv"]


def test_each_run_of_a_config_gets_a_new_folder(tmp_path):
    assert [claim_beside(tmp_path / "try.toml").name for _ in range(2)] == ["try-001", "try-002"]
