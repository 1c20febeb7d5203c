import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.browser import any_page, chromium, firefox, page, playwright  # noqa: F401

# A verdict must not depend on the clock. In CI it must not depend on luck either.
settings.register_profile(
    "project", deadline=None, suppress_health_check=[HealthCheck.too_slow], derandomize="CI" in os.environ
)
settings.load_profile("project")

# As in a run's workers: compiling makes many short-lived objects, and collecting them often is slow.
gc.set_threshold(50_000)
# As in the command: each process that a test starts would set up threads that it never uses.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(scope="module")
def brief_contests():
    """A report spends half its time on choosing each game's player. With this it hardly compares them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ludogen.report.document.contest_fuels", lambda games: [0] * games)
        yield


@pytest.fixture
def in_process():
    """Spares the start of workers, and any task that an earlier test has done."""
    from tests.in_process import without_workers

    with without_workers():
        yield


@pytest.fixture
def placement():
    """Writes a game of placing discs, with the given parts."""

    def placement(end, board="(square 5)", play="(move Add (to (sites Empty)))", before="", players=2):
        equipment = f'(equipment {{(board {board}) (piece "Disc" Each)}})'
        return f'(game "Test" (players {players}) {equipment} (rules {before} (play {play}) (end {end})))'

    return placement
