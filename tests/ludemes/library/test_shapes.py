from random import Random

import pytest

from ludemes import Unsupported
from tests.playing import PLACE, Position, labels, load, truth


def sites(region, **parts):
    return Position(f"(move Select (from {region}))", **parts).targets


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("{F R F R F} from:0", True),
        ("{F R F R F} from:2", False),
        ("{F F} from:0", False),
        ("{F F} from:0 whats:{1 1 2}", True),
        ("{F} from:24", False),
    ],
)
def test_patterns(pattern, expected):
    assert truth(f"(is Pattern {pattern})", Disc1="A1 A2 B1 B2", Disc2="C1") is expected


def test_the_sites_of_a_pattern():
    assert sites("(sites Pattern {F F} from:0)", Disc1="A1 A2 A3 A4 B1") == labels("A1 A2 A3")


def test_the_sites_of_a_loop():
    ring = {"Disc1": "C2 B3 D3 C4 E5"}
    assert sites("(sites Loop 1 7)", **ring) == labels("C2 B3 D3 C4")
    assert sites("(sites Loop inside:True 1 7)", **ring) == labels("C3")
    assert sites("(sites Loop 2 7)", **ring) == set()


@pytest.mark.parametrize("board", ["(hex 4)", "(square 6)"])
def test_looking_for_a_way_out_finds_the_same_loops(board):
    games = [load(board=board, end="(if (is Loop) (result Mover Win))", optimise=o) for o in (True, False)]
    random, wins = Random(0), 0
    for _ in range(12):
        states = [game.start() for game in games]
        while not states[0].over:
            choice = random.choice([move.target for move in states[0].moves()])
            states = [s.play(next(m for m in s.moves() if m.target == choice)) for s in states]
            assert states[0].over == states[1].over
        wins += 1 in states[0].ranks
    assert wins


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stacks", "options", "expected"),
    [
        ("12 1 1", "", True),
        ("12 1 1", "top:True", False),
        ("21 1 1", "top:True", True),
        ("21 1 1", "byLevel:True", False),
        ("1 1 1", "byLevel:True", True),
        ("221 21 1", "byLevel:True", True),
        ("2 2 111", "byLevel:True", True),
    ],
)
def test_lines_among_stacks(stacks, options, expected):
    start = " ".join(
        f'(place Stack "Disc{owner}" {site})' for site, stack in enumerate(stacks.split()) for owner in stack
    )
    assert truth(f"(is Line 3 through:2 {options})", start=start) is expected


TAKE = "(to if:(is Enemy (who at:(to))) (apply (remove (to))))"


def after(effect, move, **placed):
    return Position(f"{PLACE[:-1]} (then {effect}))", **placed).play(move).pieces


@pytest.mark.parametrize(
    ("effect", "left"),
    [
        (f"(intervene (from (last To)) {TAKE})", "A3 E3 C4"),
        (f"(intervene (from (last To)) (between (exact 2)) {TAKE})", "C4"),
        (f"(directional (from (last To)) E {TAKE})", "A3 B3 C4"),
    ],
)
def test_captures_of_runs(effect, left):
    assert set(after(effect, "C3", Disc2="A3 B3 D3 E3 C4")) == labels(f"C3 {left}")


def test_a_push_stops_at_a_gap_and_drops_a_piece_off_the_rim():
    push = "(push (from (last To)) E)"
    assert after(push, "A1", Disc2="B1 E1") == {"B1": "Disc1", "C1": "Disc2", "E1": "Disc2"}
    assert after(push, "D1", Disc2="E1") == {"E1": "Disc1"}


def test_attraction_keeps_the_order():
    pieces = after("(attract (from (last To)))", "A1", Disc1="E1", Disc2="C1 B3")
    assert pieces == {"A1": "Disc1", "B1": "Disc2", "C1": "Disc1", "B3": "Disc2"}


def test_a_loop_is_joined_both_ways_or_unsupported():
    load(PLACE, end="(if (is Loop (directions {N S E W})) (result Mover Win))").close()
    with pytest.raises(Unsupported, match="without its opposite"):
        load(PLACE, end="(if (is Loop (directions {N E W})) (result Mover Win))")
