"""Whole runs that take well under a second."""

import pickle
from contextlib import contextmanager
from functools import cache

import pytest

from evolve.output.store import Store
from evolve.workers import child
from evolve.workers.local import ThisProcess, Workers
from evolve.workers.pool import result_of
from tests.judging import LENIENT, as_toml, brief

GAME = """(game "{name}" (players 2) (equipment {{(board {board}) (piece "Disc" Each)}})
    (rules (play (move Add (to (sites Empty)))) (end {{{ends}}})))"""
SEEDS = {
    "Rows": ("(square 4)", "(if (is Line 3) (result Mover Win)) (if (is Full) (result P2 Win))"),
    "Shun": ("(hex 3)", "(if (is Line 4) (result Mover Win)) (if (is Line 3) (result Mover Loss))"),
}
TINY = brief(random_games=20, contest_fuel=1) | LENIENT
RUN = {
    "seed_games": "seeds",
    "shipped_games": False,
    "offspring": 4,
    "workers": 2,
    "search.lookahead": 4,
    "variation.max_sites": 20,
    "variation.mutations": 0.5,
}


def project(folder, **settings):
    """Writes two small seed games and a config, whose path it gives."""
    (folder / "seeds").mkdir(parents=True, exist_ok=True)
    for name, (board, ends) in SEEDS.items():
        (folder / "seeds" / f"{name}.lud").write_text(GAME.format(name=name, board=board, ends=ends))
    (folder / "run.toml").write_text(as_toml(RUN | TINY | settings))
    return folder / "run.toml"


_remembered_answer = cache(child._answer)
"""Many of these runs begin alike."""


@contextmanager
def cheaply(workers=False, remembering=True):
    """With no report. Unless `workers` is set, this process answers each pickled task as a worker would."""

    def submit(self, task, failed):
        def answer():
            return result_of((_remembered_answer if remembering else child._answer)(packed)[1], failed)

        packed = pickle.dumps(task)
        return ThisProcess().submit(answer, pytest.fail)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("evolve.api.page_writer", lambda _: lambda *_: None)
        patch.setattr("ludogen.report.write_report", lambda folder, *_: folder / "report.html")
        if not workers:
            patch.setattr(Workers, "submit", submit)
        yield


def outcome(folder):
    """All that a run found."""
    with Store.open(folder / "run.db") as store:
        files = [folder / "results.csv", *folder.glob("games/*")]
        return list(store.candidates()), {file.name: file.read_bytes() for file in files}
