import json
from collections import Counter

import pytest

from evolve import RunError
from evolve.config import Config
from evolve.genome import canonical, rules_of
from evolve.run.resuming import config_and_seeds
from evolve.search.algorithms import strategy_for
from tests.made_up import LINE, LOOP, game
from tests.playing import describe

STEP = "(forEach Piece (move Step (to if:(is Empty (to)))))"
LINES, LOOPS = describe(end=LINE), describe(end=LOOP)
WALKS = describe(STEP, end="(if (no Moves Next) (result Mover Win))", Disc1="A1", Disc2="E5")


def loaded(tmp_path, *games, settings=(), encoding="utf-8", **more):
    entries = [{"name": f"G/é{at}", "lud": text, **opinion} for at, (text, opinion) in enumerate(games)]
    file = tmp_path / "favourites (1).JSON"
    file.write_text(
        json.dumps({"format": "ludogen favourites 1", "games": entries, **more}, ensure_ascii=False), encoding
    )
    return config_and_seeds(file, settings)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_stars_are_the_seeds_and_ratings_the_taste(tmp_path, encoding):
    opinions = (LINES, {"starred": True}), (LOOPS, {"rating": 4}), (WALKS, {"note": "Later."})
    config, seeds = loaded(tmp_path, *opinions, settings=["seed=3"], encoding=encoding)
    assert ["is Line 4" in seed.text for seed in seeds] == [True]
    assert ([(each.name, each.rating) for each in config.taste], config.seed) == (
        [("G/é0", 5), ("G/é1", 4)],
        3,
    )


def test_the_earlier_runs_settings_and_taste_carry_over_and_more_seeds_can_join(tmp_path):
    (tmp_path / "walk.lud").write_text(WALKS)
    earlier = {"offspring": 7, "taste": [{"rating": 1, "rules": LOOPS}, {"rating": 1, "rules": LINES}]}
    file = tmp_path / "f.json"
    file.write_text(
        json.dumps(
            {
                "format": "ludogen favourites 1",
                "settings": earlier,
                "games": [{"name": "A", "lud": LINES, "rating": 4}],
            }
        )
    )
    config, seeds = config_and_seeds(file, {"seed_games": str(tmp_path / "walk.lud")})
    assert (config.offspring, [each.rating for each in config.taste], len(seeds)) == (7, [1, 4], 2)


@pytest.mark.parametrize(
    ("games", "more", "words"),
    [
        ([(LINES, {"rating": 3})], {}, "no game that is starred"),
        ([(LINES, {"rating": 9})], {}, "games.0.rating"),
        ([("(game", {"starred": True})], {}, "G/é0"),
        ([(LINES, {"starred": True})], {"format": "other"}, "not a file of favourites: format"),
    ],
)
def test_a_faulty_file_is_explained(tmp_path, games, more, words):
    with pytest.raises(RunError, match=words):
        loaded(tmp_path, *games, **more)


@pytest.mark.parametrize("algorithm", ["map-elites", "ludi", "nsga2", "unselected"])
def test_mothers_lean_toward_games_like_the_liked_ones(algorithm):
    def mothers(taste):
        strategy = strategy_for(Config(seed_games=["x"], search={"algorithm": algorithm}, taste=taste))
        for number, text in enumerate((LINES, WALKS)):
            strategy.tell(game(number, canonical(rules_of(text)), mother=None))
        return Counter(strategy.ask(2, seed).mother.number for seed in range(200))[1]

    def rated(lines, walks):
        return [
            {"rating": lines, "rules": LINES.replace("4", "5")},
            {"rating": walks, "rules": WALKS.replace("A1", "B1")},
        ]

    assert mothers(rated(5, 1)) + 25 < mothers([]) < mothers(rated(1, 5)) - 25
