import itertools

import pytest

import engine
import ludemes
from ludemes.syntax import parse
from tests.playing import NEVER, describe

THROWS = ("Rock", "Paper", "Scissors")


def load(*play, players=2, **parts):
    text = describe(*play, players=str(players), **parts)
    return ludemes.load(parse(text.replace("(equipment", "(mode Simultaneous) (equipment")))


@pytest.fixture(scope="module")
def roshambo():
    """Each player has a row of three throws, and shows one by moving it to the row's end."""
    lead = "(% (+ 3 (- (/ (- (what at:3) 1) 2) (/ (- (what at:7) 1) 2))) 3)"
    results = ("P1 Draw", "P1 Win", "P2 Win")
    return load(
        "(or (move (from (sites {0 1 2})) (to 3) P1) (move (from (sites {4 5 6})) (to 7) P2))",
        board="(rectangle 2 4)",
        equipment=" ".join(f'(piece "{throw}" Each)' for throw in THROWS),
        start=" ".join(f'(place "{t}{p + 1}" {4 * p + at})' for at, t in enumerate(THROWS) for p in (0, 1)),
        end=" ".join(f"(if (= {lead} {by}) (result {result}))" for by, result in enumerate(results)),
    )


def choose(state, *sources):
    for source in sources:
        state = state.play(next(move for move in state.moves() if move.source == source))
    return state


def sources(state):
    return {move.source for move in state.moves()}


@pytest.mark.parametrize(("first", "second"), list(itertools.product(range(3), repeat=2)))
def test_each_pair_of_throws(roshambo, first, second):
    end = choose(roshambo.start(), first, 4 + second)
    beats = {("Rock", "Scissors"), ("Scissors", "Paper"), ("Paper", "Rock")}
    won = (THROWS[first], THROWS[second]) in beats
    assert end.ranks == ((1.5, 1.5) if first == second else (1, 2) if won else (2, 1))
    assert (end.over, end.plies) == (True, 1)


def test_a_choice_shows_in_nothing_until_all_are_in(roshambo):
    start = roshambo.start()
    waiting = [choose(start, source) for source in range(3)]
    assert sources(start) == {0, 1, 2}
    assert sources(waiting[0]) == {4, 5, 6}
    assert {(state.mover, state.pieces(), state.moves()) for state in waiting} == {
        (2, start.pieces(), waiting[0].moves())
    }


@pytest.mark.parametrize("seat", [0, 1])
def test_search_does_no_better_than_chance(roshambo, seat):
    agents = [engine.RandomAgent()] * 2
    agents[seat] = engine.Uct(50)
    ranks = roshambo.match(agents, games=900, seed=3).seat_ranks[:, seat]
    assert all(240 < (ranks == rank).sum() < 360 for rank in (1, 1.5, 2))


def test_search_finds_a_choice_that_always_wins():
    play = "(or (move (from 0) (to 1) P1) (move (from 2) (to (sites {3 4 5})) P2))"
    end = "(if (is Occupied 4) (result P2 Win)) (if True (result P1 Win))"
    game = load(play, end=end, Disc1="A1", Disc2="C1")
    assert (game.match([engine.RandomAgent(), engine.Uct(30)], games=20).ranks == (2, 1)).all()
    assert set(game.playouts(40).ranks[:, 0]) == {1, 2}


def test_a_move_that_names_no_player_is_the_movers_who_changes_each_round():
    state, passes = load().start(), []
    for _ in range(4):
        passes.append((state.mover, state.moves()[0].is_pass))
        state = state.play(state.moves()[0])
    assert passes == [(1, False), (2, True), (1, True), (2, False)]
    assert [piece.name for piece in state.pieces()] == ["Disc1", "Disc2"]


def test_the_later_player_lands_last():
    play = "(or (move (from 0) (to 1) P1) (do (move (from 2) (to 1) P2) ifAfterwards:True))"
    end = choose(load(play, Disc1="A1", Disc2="C1").start(), 0, 2)
    assert [(piece.site, piece.name) for piece in end.pieces()] == [(1, "Disc2")]


def test_all_the_moves_of_for_each_piece_are_the_movers():
    step = '(piece "Disc" Each (move Step (to if:(is Empty (to)))))'
    start = load("(or (forEach Piece P1) (forEach Piece P2))", equipment=step, Disc1="A1", Disc2="E1").start()
    assert (sources(start), sources(choose(start, 4))) == ({0, 4}, {None})


def test_a_round_counts_as_one_move_to_site_zero():
    then = "(then (set Score P1 (+ (* 10 (count Moves)) (last To))) applyAfterAllMoves:True)"
    game = load(f"(move (from 1) (to 2) P1 {then})", Disc1="B1")
    assert choose(game.start(), 1, None).scores == (10, 0)
    assert "always 0" in game.warnings[0]


@pytest.mark.parametrize(("late", "seen"), [("False", 0), ("True", 2)])
def test_a_consequence_follows_its_own_move_unless_it_waits_for_all(late, seen):
    then = f"(then (set Score P1 (who at:3)) applyAfterAllMoves:{late})"
    play = f"(or (move (from 0) (to 1) P1 {then}) (move (from 2) (to 3) P2))"
    assert choose(load(play, Disc1="A1", Disc2="C1").start(), 0, 2).scores == (seen, 0)


def test_each_player_chooses_in_their_own_phase():
    both = "(or (move (from {0}) (to 9) P1) (move (from {0}) (to 8) P2))"
    phases = " ".join(f'(phase "{n}" P{n + 1} (play {both.format(n)}))' for n in (0, 1))
    start = load(phases=phases, Disc1="A1 B1").start()
    assert (sources(start), sources(choose(start, 0))) == ({0}, {1})


def test_a_player_who_has_left_chooses_no_more():
    state = load(players=3, end=f"(if True (result P1 Loss)) {NEVER}").start()
    movers = []
    for _ in range(7):
        movers.append(state.mover)
        state = state.play(state.moves()[0])
    assert movers == [1, 2, 3, 2, 3, 2, 3]


def test_what_is_not_implemented_is_refused():
    with pytest.raises(ludemes.Unsupported, match="simultaneous"):
        load(end="(if (no Moves Next) (result Mover Win))")
    with pytest.raises(ludemes.Unsupported, match="names its player"):
        load("(forEach Piece (move (from) (to 0) P2))")
    with pytest.raises(ludemes.Unsupported, match="Simulation"):
        ludemes.load(parse(describe().replace("(equipment", "(mode Simulation) (equipment")))
