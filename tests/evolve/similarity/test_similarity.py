import numpy as np
import pytest

import ludemes
from evolve.atlas.collection import collect
from evolve.atlas.distances import GameVectors, nearest
from evolve.genome import canonical, rules_of
from evolve.history import Concepts, Provenance
from evolve.reconstruction.donors import lenders
from evolve.reconstruction.library import read_library
from evolve.shipped import seed_files
from evolve.similarity import SimilarityIndex, closest_seed, is_ludeme, profile
from evolve.workers.local import ThisProcess
from ludemes.completion import read_partial
from ludemes.syntax import parse_node

SEEDS = {file.stem: file for file in seed_files()}


def seed(name):
    """As a run keeps it."""
    return canonical(rules_of(str(ludemes.read(SEEDS[name]))))


def test_terms_are_ludemes_their_words_and_their_pairs_by_aspect():
    game = (
        '(game "A" (equipment {(board (hex 3)) (piece "B" (juggle))}) (rules (end {(is Line 3 exact:True)})))'
    )
    found = profile(parse_node(game))
    assert {aspect: set(filter(is_ludeme, terms)) for aspect, terms in found.items()} == {
        "players": {"game"},
        "board": {"board", "hex"},
        "equipment": {"piece"},
        "play": {"juggle"},
        "end": {"is Line"},
    }
    assert found["end"] == {"is Line": 1, "end > is Line": 1, "is Line: 3": 0.5, "is Line: exact:True": 1}


def test_a_hole_tells_nothing(tmp_path, placement):
    (file := tmp_path / "holed.lud").write_text(placement("[#]"))
    holed = profile(read_partial(file).sketch({}))
    ends = ("(if (is Line 4) (result Mover Win))", "(if (no Moves Next) (byScore))")
    index = SimilarityIndex([profile(parse_node(placement(end))) for end in ends])
    first, second = index.similarities(holed)
    assert "end" not in holed
    assert first == pytest.approx(second) and 0.8 < first < 1


@pytest.mark.parametrize(
    ("game", "closest"),
    [("squava", "yavalath"), ("ardri", "tablut"), ("knightthrough", "breakthrough"), ("oware", "kalah")],
)
def test_a_known_variant_is_closest_to_its_original(game, closest):
    names = ["hex", "yavalath", "tablut", "breakthrough", "reversi", "amazons", "kalah", "konane"]
    seeds = [seed(name) for name in names]
    assert names[closest_seed(seed(game), seeds)] == closest
    assert closest_seed(seed(closest), seeds) == names.index(closest)


@pytest.mark.slow
def test_runs_the_atlas_and_reconstruction_agree_on_every_seed(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path)
    names, library = (
        sorted(SEEDS, key=lambda name: SEEDS[name].name),
        read_library(None, [], ThisProcess().submit),
    )
    atlas = collect(SEEDS["hex"].parent).games
    assert [game.file for game in atlas] == [f"{name}.lud" for name in names]
    distances = GameVectors([game.profile for game in atlas]).distances
    in_run = [profile(parse_node(seed(name))) for name in names]
    index = SimilarityIndex(in_run)
    for number, name in enumerate(names):
        donors, _ = lenders(ludemes.read(SEEDS[name]).game, Provenance(), Concepts(), library, 0)
        by_donors = {each.game.path.stem: each.donor.nearness.rules for each in donors}
        by_run = index.similarities(in_run[number])
        assert [by_donors[other] for other in names] == pytest.approx(1 - distances[number] ** 2, abs=1e-5)
        assert np.argsort(by_run)[-2] == nearest(distances, number, 1)[0], name
