from collections import Counter

import pytest

import ludemes
from evolve.brief import Brief, in_text
from evolve.brief.equipment import fitted
from evolve.config import Config
from evolve.errors import RunError
from evolve.genome import canonical
from evolve.run.seeds import read_seeds
from evolve.variation import Constraints, Variation, breed
from ludemes.analysis import mechanisms
from ludemes.catalogue import bind
from ludemes.rules import GameRules
from tests.seed_games import seed_file


def seed(name):
    return bind(ludemes.read(seed_file(name)).game, GameRules)


def start(rules):
    armies = Counter()
    with ludemes.load(rules) as game:
        for piece in game.start().pieces():
            armies[piece.name] += piece.count
        return len(game.board), sorted(armies.values())


@pytest.mark.parametrize(
    ("name", "brief", "expected"),
    [
        ("clobber", {"board": "6x6", "pieces": 12}, (36, [12, 12])),
        ("breakthrough", {"board": "8x8", "pieces": 12}, (64, [10, 10])),
        ("konane", {"board": "hex 4"}, (37, [12, 12])),
        ("nine-mens-morris", {"pieces": 7}, (24, [7, 7])),
        ("breakthrough", {"include": "hunt"}, (36, [6, 12])),
        ("oware", {"shared_pieces": 40}, (14, [36])),
    ],
)
def test_a_seed_is_fitted_to_what_is_owned(name, brief, expected):
    brief = Brief(**brief)
    once = fitted(brief, seed(name))
    assert start(once) == expected
    assert Constraints(brief=brief).misses(once) == [] and fitted(brief, once) == once


def test_a_seed_that_cannot_be_fitted_is_only_a_father():
    brief = Brief(board="6x6")
    assert fitted(brief, seed("oware")) == seed("oware")
    assert not Constraints(brief=brief).can_be_mother(seed("oware"))


def children(mother, father, **brief):
    brief = Brief(**brief)
    mother = fitted(brief, seed(mother))
    settings = Variation(constraints=Constraints(brief=brief).with_seeds([canonical(mother)]))
    born = [child for number in range(6) if (child := breed(mother, seed(father), number, settings).rules)]
    assert len(born) >= 2
    return born


@pytest.mark.slow
def test_breeding_mends_towards_the_brief():
    for child in children("gomoku", "pente", board="7x7", include="capture"):
        assert mechanisms(child).capture != "none" and start(child)[0] == 49
    for child in children("pentalath", "hex", avoid="capture"):
        assert mechanisms(child).capture == "none"
    for child in children("yavalath", "hex", max_sentences=3):
        assert ludemes.explain(child).sentences <= 3


@pytest.mark.slow
def test_breeding_strays_as_far_as_it_is_asked_to():
    seeds = (canonical(seed("gomoku")),)
    for low, high in ((0, 0.35), (0.6, 1)):
        for child in children("gomoku", "breakthrough", stray=[low, high]):
            assert low <= in_text.distance_from_seeds(child, seeds) <= high


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "brief", "message"),
    [
        ("ur", {"pieces": 7}, "can be fitted .* The nearest is Ur, which misses brief.dice: it rolls 4d2"),
        ("hex", {"include": "sowing"}, 'trial offspring. Most missed this: brief.include has "sow"'),
    ],
)
def test_a_brief_that_no_seed_can_meet_is_refused(name, brief, message):
    with pytest.raises(RunError, match=message):
        read_seeds(Config(seed_games=[str(seed_file(name))], brief=Brief(**brief)))
