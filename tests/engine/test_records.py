"""Notation, saved games and pickles."""

import copy
import json
import multiprocessing
import pickle
from dataclasses import replace

import pytest

import ludemes
from engine import IllegalMove, RandomAgent, Record, State
from tests.engine.environment.games import EITHER_KIND, FULL, LUCKY_SCORE, TWO_KINDS, played, swap_game
from tests.playing import describe, load


def test_every_move_has_a_name_that_finds_it():
    state = played(swap_game(), "C3")
    assert [state.move(state.notation(move).lower()) for move in state.moves()] == list(state.moves())
    assert state.notation(state.moves()[-1]) == "swap"


def test_moves_with_the_same_sites_are_told_apart():
    kinds, bets = load(EITHER_KIND, equipment=TWO_KINDS).start(), load("(move Bet Mover (range 1 2))").start()
    assert kinds.play(kinds.move("A1=Ring")).pieces()[0].name == "Ring1"
    assert [bets.notation(move) for move in bets.moves()] == ["go/1", "go/2"]
    with pytest.raises(IllegalMove, match="try A1=Disc, A1=Ring"):
        kinds.move("A1")
    with pytest.raises(IllegalMove, match="not legal here"):
        bets.notation(kinds.moves()[0])


def test_a_state_says_which_seat_has_which_colour():
    before, after = played(swap_game(), "C3"), played(swap_game(), "C3 swap")
    assert (before.seats, before.seat, before.mover) == ((1, 2), 2, 2)
    assert (after.seats, after.seat, after.mover) == ((2, 1), 1, 2)


def test_a_game_of_a_match_is_saved_and_replayed_with_its_luck(tmp_path):
    game = load(LUCKY_SCORE, end=FULL)
    results = game.match([RandomAgent()] * 2, 6, seed=4, record=True)
    for transcript, ranks in zip(results.transcripts, results.ranks.tolist(), strict=True):
        Record.of(game, transcript).save(tmp_path / "game.json")
        assert list(Record.load(tmp_path / "game.json").replay(game)[-1].ranks) == ranks


def test_a_record_goes_by_its_sites_and_then_by_its_places():
    game = load(EITHER_KIND, equipment=TWO_KINDS)
    record = Record.of(game, ["B2=Ring"])
    assert record.replay(game)[-1] == played(game, "B2=Ring")
    assert replace(record, moves=(("B2", 999),)).replay(game)[-1] == played(game, "B2=Disc")
    with pytest.raises(IllegalMove, match="move 2, B2, is not legal"):
        replace(record, moves=record.moves * 2).replay(game)
    with pytest.raises(ValueError, match="of Go, and not of Test"):
        replace(record, game="Go").replay(game)
    with pytest.raises(IllegalMove, match="at move 2"):
        Record.of(game, [0, 99])


GOOD = {"format": "ludogen game record 1", "game": "Test", "seed": "1", "moves": [["C3", 0]]}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_may_be_saved_by_a_windows_editor(tmp_path, encoding):
    (tmp_path / "game.json").write_text(json.dumps(GOOD, indent=1), encoding, newline="\r\n")
    assert Record.load(tmp_path / "game.json") == Record("Test", 1, (("C3", 0),))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{", "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("[]", '"format"'),
        (json.dumps(GOOD | {"seed": "x"}), '"seed"'),
        (json.dumps(GOOD | {"moves": ["C3"]}), '"moves"'),
        (" " * 1_000_001, "larger than"),
    ],
    ids=range(6),
)
def test_a_damaged_record_is_refused(tmp_path, text, words):
    (tmp_path / "game.json").write_text(text)
    with pytest.raises(ValueError, match=words):
        Record.load(tmp_path / "game.json")


def test_a_copy_of_a_game_can_be_closed_alone():
    game = load()
    state = played(game, "A1")
    for twin in (pickle.loads(pickle.dumps(game)), copy.deepcopy(game)):
        with twin:
            assert played(twin, "A1") == state
    assert pickle.loads(pickle.dumps(state)).moves() == state.moves()
    assert len(pickle.loads(pickle.dumps(game)).playouts(1)) == 1


def test_a_copy_of_a_large_game_outlives_the_original(monkeypatch):
    monkeypatch.setattr("engine.wasm.runtime._LARGEST_KEPT", 0)
    with load() as game:
        twin = copy.copy(game)
    assert len(copy.copy(twin).playouts(1)) == 1


def test_states_of_games_with_other_rules_differ():
    assert load().start() != load(end=FULL).start()


def test_a_pickle_of_other_code_is_refused():
    game = load()
    game._runner.recipe = replace(game._runner.recipe, fingerprint=1)
    with pytest.raises(ValueError, match="compiles it differently"):
        pickle.loads(pickle.dumps(game.start()))


@pytest.mark.slow
def test_states_go_to_workers_and_back_with_no_file_at_hand(tmp_path):
    (tmp_path / "Test.lud").write_text(describe(LUCKY_SCORE, board="(square 2)", end=FULL))
    end = "(if (>= (matchScore P1) 9) (result P1 Win))"
    (tmp_path / "Two.lud").write_text(
        f'(match "Two" (players 2) (games (subgame "Test" next:0)) (end {end}))'
    )
    states = [played(ludemes.load(tmp_path / name), "A1 A2 B1", 5) for name in ("Test.lud", "Two.lud")]
    states.append(states[1].play(states[1].moves()[0]))
    for file in tmp_path.iterdir():
        file.unlink()
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        back = pool.starmap(State.play, [(state, state.moves()[0]) for state in states[:2]])
        back.append(pool.apply(type(states[2]).play, (states[2], states[2].moves()[0])))
    assert back == [state.play(state.moves()[0]) for state in states]
    assert back[0].to_svg() == states[0].play(states[0].moves()[0]).to_svg()
