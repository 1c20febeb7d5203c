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


@pytest.fixture
def placement():
    """Writes a game of placing discs, with the given parts."""

    def placement(end, board="(square 5)", play="(move Add (to (sites Empty)))", before="", players=2):
        equipment = f'(equipment {{(board {board}) (piece "Disc" Each)}})'
        return f'(game "Test" (players {players}) {equipment} (rules {before} (play {play}) (end {end})))'

    return placement
