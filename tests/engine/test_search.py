from pathlib import Path

import numpy as np
import pytest

import ludemes
from engine import Uct
from engine.agents import seating, tree, uct
from engine.agents.agent_code import module_of
from engine.wasm import FALSE, Builder
from engine.wasm.runtime import Sandbox
from engine.wasm.vectors import ArgMax, Floats
from tests.playing import load

SEEDS = Path(__file__).parents[2] / "seeds"
FULL = {"board": "(square 3)", "end": "(if (is Full) (result P1 Win))"}


@pytest.fixture
def retuned(monkeypatch):
    def retune(module, name, value):
        monkeypatch.setattr(module, name, value)
        module_of.cache_clear()

    yield retune
    module_of.cache_clear()


def searches(game, plies, iterations):
    """For each of the first plies: the root's visits, the chosen move's visits, and the bytes of all trees."""

    def search_and_play(code, at) -> None:
        seating.read_request(code, at)
        code.allocate(12 * plies)
        search = uct.UctSearch(code, tree.Forest(code))
        search.forest.take_free_memory()
        search.forest.clear()
        code.rules("start")
        with code.range(plies) as ply:
            choices, best = search.run(iterations, FALSE)
            row = code.at(at + seating.END + 12 * ply)
            row[0], row[1], row[2] = choices.picks.value, best.visits.value, search.forest.size
            code.rules("play", choices.record(best.move.value))
            search.forest.follow(code.let(best.move.value))

    request = seating.request(game._program, [], 0, 100)
    with game._runner.session(search_and_play, request.data) as session:
        session.call(request.at)
        return session.read(request.at + seating.END, "<i4", 3 * plies).reshape(plies, 3).T


def test_a_search_goes_on_from_what_the_last_one_found():
    roots, chosen, _ = searches(load(players="1", **FULL), 6, 300)
    assert roots.tolist() == [300, *(300 + chosen[:-1] - 1)]


def test_each_seat_has_a_tree_of_its_own():
    roots, _, _ = searches(load(**FULL), 4, 1000)
    assert roots[:2].tolist() == [1000, 1000]
    assert (roots[2:] > 1000).all()


def test_with_chance_each_search_starts_afresh():
    roots, _, _ = searches(ludemes.load(SEEDS / "ur.lud"), 8, 100)
    assert set(roots) == {100}


def test_branches_not_taken_are_freed():
    _, _, sizes = searches(load(end="(if (is Full) (result P1 Win))"), 3, 500)
    assert 0 < sizes[2] < 1.2 * sizes[0]


def test_keeping_positions_plays_the_same_games_as_replaying_moves(retuned):
    def played():
        results = ludemes.load(SEEDS / "connect-four.lud").match([Uct(300), Uct(100)], 6)
        return results.options.tolist(), results.ranks.tolist(), results.fuel

    *kept, kept_fuel = played()
    retuned(tree, "_LARGEST_KEPT_POSITION", 0)
    *replayed, replayed_fuel = played()
    assert kept == replayed and kept_fuel < replayed_fuel


def test_a_large_tree_lists_moves_later(retuned):
    (_,), (_,), (eager,) = searches(ludemes.load(SEEDS / "yavalath.lud"), 1, 10_000)
    retuned(uct, "_BYTES_A_WAIT", 1 << 16)
    (visits,), (_,), (lazy,) = searches(ludemes.load(SEEDS / "yavalath.lud"), 1, 10_000)
    assert visits == 10_000 and lazy < eager / 3


@pytest.mark.parametrize("winning", range(9))
def test_one_search_finds_the_only_winning_move(winning):
    game = load(
        board="(square 3)", end=f"(if (= (last To) {winning}) (result P1 Win)) (if True (result P2 Win))"
    )
    state = game.start().play(Uct(30).choose(game.start()))
    assert ([piece.site for piece in state.pieces()], state.ranks) == ([winning], (1, 2))


def test_the_greatest_float_is_found_in_any_lane():
    code = Builder(4096)

    def body():
        best = ArgMax(code)
        with code.range(3) as group:
            best.offer(Floats.load(group * 16) * Floats.of(2.0) + Floats.of(-30.0), group * 16)
        return best.address()

    code.module.exports = {"greatest": code.function("greatest", body, returns=True)}
    sandbox = Sandbox(code.assemble())
    for seed in range(100):
        numbers = np.random.default_rng(seed).permutation(12).astype("<f4")
        sandbox.write(0, numbers.tobytes())
        assert sandbox.call("greatest", fuel=10_000) == 4 * numbers.argmax()
