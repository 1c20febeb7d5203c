"""Public functions say what they wanted."""

from pathlib import Path

import pytest

import engine
import evolve
import ludemes

SQUAVA = Path(__file__).parents[1] / "seeds" / "squava.lud"


@pytest.fixture(scope="module")
def game():
    with ludemes.load(SQUAVA) as loaded:
        yield loaded


@pytest.mark.parametrize("function", [ludemes.load, ludemes.explain, ludemes.subtrees, evolve.measure])
def test_a_loaded_game_is_not_a_description(function, game):
    with pytest.raises(TypeError, match="not a loaded Game, which keeps no description"):
        function(game)


CALLS = {
    "the path of a .lud file, not NoneType": lambda _: ludemes.read(None),
    "options such as": lambda _: ludemes.read(SQUAVA, options={"Board Size": "7x7"}),
    "the name of one ruleset": lambda _: ludemes.load(SQUAVA, ruleset=["Classic"]),
    "defines to be paths": lambda _: ludemes.explain(SQUAVA, defines=None),
    "Ludii text": lambda _: ludemes.load_board(SQUAVA),
    "settings such as": lambda _: evolve.measure(SQUAVA, settings=8),
    "a list such as .Metric": lambda _: evolve.measure(SQUAVA, metrics=[len]),
    "the path of a config, not dict": lambda _: evolve.evolve({"offspring": 1}),
    "the path of a run's folder": lambda _: evolve.records(1),
    "the path of a .lud file, not Game": evolve.reconstruct,
    "a Game from ludemes.load": lambda _: engine.tune_advisors(SQUAVA),
    "a list of agents": lambda game: game.match(engine.RandomAgent(), 1),
}


@pytest.mark.parametrize("wanted", CALLS)
def test_the_wrong_kind_of_thing(wanted, game):
    with pytest.raises(TypeError, match=wanted) as caught:
        CALLS[wanted](game)
    assert isinstance(caught.value, engine.LudogenError)


BAD_VALUES = {
    "must be a whole number": lambda _: engine.Uct(0),
    "cannot be negative": lambda game: game.playouts(-1),
    "are not faces": lambda game: game.start().with_dice([1]),
    "has had its options chosen": lambda _: ludemes.load(ludemes.read(SQUAVA), ruleset="Classic"),
    "budget must be": lambda _: ludemes.contrast(SQUAVA, SQUAVA, budget=0),
    "mode must be": lambda _: ludemes.transfer(SQUAVA, SQUAVA, "end", mode="swap"),
    "target must be": lambda _: evolve.Metric("length", len, target=(2, 1)),
}


@pytest.mark.parametrize("wanted", BAD_VALUES)
def test_a_value_that_cannot_be_used(wanted, game):
    with pytest.raises(ValueError, match=wanted) as caught:
        BAD_VALUES[wanted](game)
    assert isinstance(caught.value, engine.LudogenError)
