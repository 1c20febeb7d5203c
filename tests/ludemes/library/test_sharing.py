import pytest

from engine.optimiser.shared_functions import LONG
from tests.playing import Position, load

TESTS = " ".join(f"(= (+ (to) (count Moves)) {3 * number})" for number in range(LONG // 4))
LONG_CONDITION = f"(or {{ {TESTS} }})"


def asking(times):
    moves = (f"(move Add (to (sites Row {row % 5}) if:{LONG_CONDITION}))" for row in range(times))
    return f"(or {{ {' '.join(moves)} }})"


@pytest.mark.slow
def test_a_long_condition_is_not_written_again_for_each_place_that_asks():
    short = asking(10).replace(LONG_CONDITION, "(= (+ (to) (count Moves)) 0)")
    plain, often = (len(load(play)._program.binary) for play in (short, asking(10)))
    once = len(load(asking(1))._program.binary) - len(load(asking(1).replace(TESTS, "True"))._program.binary)
    assert often - plain < 4 * once


def test_it_still_sees_the_registers_and_the_position():
    position = Position(asking(2).replace("(sites Row 0)", "(sites Top)").replace("Row 1", "Bottom"))
    assert position.moves == {"A1", "D1", "B5", "E5"}
    assert position.play("A1").moves == {"C1", "A5", "D5"}
