import io
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from skbio import TreeNode
from skbio.stats.ordination import ca

from evolve.atlas.collection import AtlasGame, Collection, collect
from evolve.atlas.correspondence import correspondence
from evolve.atlas.distances import GameVectors, nearest
from evolve.atlas.influence import influences
from evolve.atlas.phylogeny import Branch, leaves, newick, phylogeny
from ludogen.atlas.building import build
from ludogen.atlas.pictures.tree import draw_tree

TERMS = st.dictionaries(st.sampled_from("abcdefg"), st.sampled_from([0.5, 1]), min_size=1)


def entry(name, terms, time=None):
    return AtlasGame(name, "", "", {"play": dict.fromkeys(terms, 1)}, frozenset(terms), time, str(time))


@pytest.mark.slow
@given(st.lists(TERMS, min_size=3, max_size=6))
def test_the_fast_distance_is_a_metric_on_terms(games):
    found = GameVectors([{"play": terms} for terms in (*games, games[0])]).distances
    assert not found.diagonal().any() and found[0, -1] == 0
    assert (found == found.T).all()
    assert (found[:, None, :] <= found[:, :, None] + found[None, :, :] + 2e-6).all()
    assert (found[0, 1] == 1) == (not games[0].keys() & games[1].keys())


def test_seeds_are_nearest_their_relatives():
    games = collect(Path(__file__).parents[3] / "seeds").games
    distances, files = GameVectors([game.profile for game in games]).distances, [game.file for game in games]
    for one, other in [("ur", "twenty-squares"), ("kalah", "oware"), ("knightthrough", "breakthrough")]:
        assert files.index(f"{other}.lud") in nearest(distances, files.index(f"{one}.lud"), 5)


def test_the_phylogeny_recovers_a_tree_with_uneven_rates():
    true = TreeNode.read(["(('0':0.01,'1':0.3):0.02,('2':0.01,'3':0.25):0.03,'4':0.1);"])
    names = list("01234")
    lengths = true.cophenet().filter(names).data
    found = TreeNode.read(io.StringIO(newick(phylogeny(np.sqrt(lengths)), names)))
    assert found.cophenet().filter(names).data == pytest.approx(lengths, abs=1e-5)


@pytest.mark.slow
def test_a_very_deep_tree_is_written_and_drawn():
    tree = [Branch(None, 0, None)]
    for game in range(1200):
        tree += [Branch(len(tree) - 1, 1, game), Branch(len(tree) - 1, 1, None if game < 1199 else 1200)]
    games = [entry(f"g{game}", "a") for game in leaves(tree)]
    assert newick(tree, [game.name for game in games]).count("(") == 1200
    assert draw_tree(games, tree).inline.count("data-game") == 1201


def test_influence_runs_forward_in_time_and_finds_a_second_source():
    games = [
        entry("hybrid", "abcdwxy", 1000),
        entry("mother", "abcde", -500),
        entry("father", "wxyz", -500),
        entry("undated", "wxyzq"),
        entry("later", "abcdwxy", 1500),
    ]
    links = influences(games, GameVectors([game.profile for game in games]))
    assert [(games[link.source].name, games[link.target].name, link.kind) for link in links] == [
        ("mother", "hybrid", "descent"),
        ("father", "hybrid", "borrowing"),
        ("father", "undated", "likeness"),
        ("hybrid", "later", "descent"),
    ]
    assert set(links[1].ludemes) == set("wxy")


def test_correspondence_agrees_with_scikit_bio():
    games = [frozenset(each) for each in ("abc", "abd", "acde", "aef", "afg", "abg", "aefg")]
    found = correspondence(games)
    table = np.array([[name in game for name in found.names] for game in games], dtype=float)
    assert np.abs(found.games) == pytest.approx(np.abs(ca(table, 1).samples.to_numpy()[:, :2]), abs=1e-8)
    assert np.abs(found.ludemes) == pytest.approx(np.abs(ca(table, 2).features.to_numpy()[:, :2]), abs=1e-8)
    assert found.shares == pytest.approx(tuple(ca(table).proportion_explained[:2]))
    assert (np.sign(found.games) == np.sign((table @ found.ludemes).round(8))).all()


@pytest.mark.slow
@settings(max_examples=40)
@given(st.lists(st.tuples(TERMS, st.none() | st.integers(1, 3)), min_size=2, max_size=7))
def test_any_games_make_an_atlas_even_equal_or_unrelated_ones(drawn):
    games = [entry(f"g{number}", *each) for number, each in enumerate(drawn)]
    files = build(Collection("any", False, games, []))
    tips = TreeNode.read(io.StringIO(files["phylogeny.nwk"])).tips()
    assert sorted(tip.name for tip in tips) == [game.name for game in games]
    assert not any("nan" in text for name, text in files.items() if name != "atlas.html")
