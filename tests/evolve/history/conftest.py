from pathlib import Path

import pytest

import ludemes
from ludemes.catalogue import bind
from ludemes.library.game import GameRules

SEEDS = Path(__file__).parents[3] / "seeds"


@pytest.fixture(scope="session")
def seed():
    return lambda name: bind(ludemes.read(SEEDS / f"{name}.lud").game, GameRules)
