"""The rule that sets each placement game apart, on a position reached from its start."""

import pytest

import engine
import ludemes
from tests.playing import Position, labels
from tests.seed_games import seed_file

pytestmark = pytest.mark.slow

FIRST, SECOND = (1, 2), (2, 1)


class Played(Position):
    """Where two moves share a name, as when either colour may be placed, `A1'` is the second of them."""

    def __init__(self, seed, moves=""):
        self.game = ludemes.load(seed_file(seed))
        self._states = [self.game.start()]
        for name in moves.split():
            alike = [move for move in self.state.moves() if self.name(move) == name.rstrip("'")]
            assert alike, f"{name} is not among {sorted(self.moves)}"
            self._states = [self.state.play(alike[name.count("'")])]

    def _agreed(self, ask):
        return ask(self.state)

    def label(self, site):
        """Edges go by number."""
        return str(site) if self.game.name == "Dots and Boxes" else super().label(site)


@pytest.mark.parametrize(
    ("seed", "moves", "ranks"),
    [
        ("achi", "A1 B1 B2 A2 C2 C3 B3 A3 C2-C1 C3-C2 B3-C3", FIRST),
        ("andantino", "F6 E4 D4 D3 C3 G6 G7", FIRST),
        ("black-hole", "C1 B2 B1 D1 E1 F1 C2 D2 E2 F2 C3 D3 E3 F3 D4 E4 F4 E5 F5 F6", SECOND),
        ("bridg-it", "B2 H2 B4 H4 B6 H6 B8", FIRST),
        ("chomp", "B1 A2 A1", SECOND),
        ("connect6", "A1 A9 B9 B1 C1 C9 D9 D1 E1 E9 I9 F1", FIRST),
        ("crossway", "A1 G1 B2 G2 C3 G3 D4 G4 C5 G5 B6 G6 A7", FIRST),
        ("gekitai", "B2 F6 D2 F4 C5 A6 C2", None),
        ("gekitai", "A1 F6 C1 F4 B3 A6 B4 F1 B3", FIRST),
        ("gonnect", "A2 A4 B2 B4 C2 C4 D2 D4 E2 E4 F2 F4 G2", FIRST),
        ("go", "D4 pass pass", FIRST),
        ("go", "D4 A1 pass pass", SECOND),
        ("manalath", "A1 B1 C1 I9' D1", SECOND),
        ("manalath", "A1 B1 D1 E1 C1", FIRST),
        ("manalath", "A1 B1 C1 D1", None),
        ("notakto", "A1 B2 C3", SECOND),
        ("order-and-chaos", "F6 A1' B1' C1' D1' E1'", FIRST),
        ("order-and-chaos", "A1 B1 C1 E1 F1 D1", None),
        ("oust", "A1 C1 B1", FIRST),
        ("rex", "A1 F1 A2 F2 A3 F3 A4 F4 A5 F5 A6", SECOND),
        ("score-four", "A1 B1 B1 C1 D1 C1 C1 D1 A4 D1 D1", FIRST),
        ("spline", "A1/0 C1/0 C3/0 A3/0 E5/0 B2/1 G7/0", FIRST),
        ("susan", "A1 B1 I9 A2 I9-I8 B2", SECOND),
        ("susan", "B1 A1 A2 I9 B2", FIRST),
        ("tic-tac-toe", "A1 A2 B2 B1 C3", FIRST),
        ("traffic-lights", "A1 B1 A1 C1 B1 C1", SECOND),
        ("unlur", "B2 pass A5 A1 B5 B1 C5 C1 D5 D1 E5 E1 F5 C2 G5 D2 H5 E2 I5", FIRST),
        ("unlur", "E2 E3 E4 E5 E6 E7 E8 pass A1 D1 A2 D2 A3 F9", FIRST),
    ],
)
def test_who_has_won(seed, moves, ranks):
    assert Played(seed, moves).ranks == ranks


@pytest.mark.parametrize(
    ("seed", "moves", "legal", "illegal"),
    [
        ("andantino", "", "E4 F6", "D5 G5"),
        ("col", "A1 H1", "G1", "B1"),
        ("crossway", "A1 B1 B2", "C2", "A2"),
        ("dara", "A1 A5 B1 B5", "D1 A2", "C1"),
        ("domineering", "A1", "B1 A3", "A2 G1"),
        ("go", "B1 C1 A2 D2 B3 C3 C2 B2", "pass", "C2"),
        ("gonnect", "B1 G7 A2", "B2", "A1 pass"),
        ("nogo", "A1 B1 F6", "B2", "A2"),
        ("obstruction", "B2", "D2", "A1 C3"),
        ("oust", "A1 G7", "C1", "B1"),
        ("score-four", "A1 A1 A1 A1", "B1", "A1"),
        ("spline", "A1/0 C1/0 A3/0 C3/0", "B2/1", "D2/1"),
        ("taiji", "A1", "A2 B1", "B2 C1"),
        ("tumbleweed", "D2 G6", "B4", "D4"),
        ("unlur", "", "B2 pass", "A1"),
    ],
)
def test_what_may_be_played(seed, moves, legal, illegal):
    offered = Played(seed, moves).moves
    assert (labels(legal) - offered, labels(illegal) & offered) == (set(), set())


@pytest.mark.parametrize(
    ("seed", "moves", "pieces"),
    [
        ("black-hole", "A1 B1 C1 D1 E1", {"B1": "Disc2", "C1": "Disc1*2", "E1": "Disc1*3"}),
        ("chomp", "C2", {"C1": "Square0", "B4": "Square0", "C2": None, "G4": None}),
        ("gekitai", "B2 C3", {"A1": "Disc1", "B2": None}),
        ("gekitai", "B2 C3 B2", {"A1": None, "D4": "Disc2"}),
        ("gekitai", "A1 C1 B2", {"A1": None, "C1": None}),
        ("gekitai", "B2 C3 E5 B2 C3", {"A1": "Disc2", "D4": "Disc2", "E5": "Disc1"}),
        ("go", "A1 B1 G7 A2", {"A1": None}),
        ("manalath", "A1 B1 C1 E1 F2 D1", {"C1": "Disc1", "D1": "Disc2"}),
        ("nim", "C1", {"B1": "Disc0", "C1": None, "E1": None, "D2": "Disc0"}),
        ("omega", "A1 B1 C1 D1", {"A1": "Disc1", "B1": "Disc2", "C1": "Disc1", "D1": "Disc2"}),
        ("oust", "A1 C1 A4 G7 B1", {"C1": None, "G7": "Disc2"}),
        ("taiji", "A1 A2 C1 C2", {"A1": "Disc1", "A2": "Disc2", "C1": "Disc2", "C2": "Disc1"}),
        ("tumbleweed", "D2 G6 B4 G7 D4", {"D2": "Disc1", "B4": "Disc1", "D4": "Disc1*3"}),
    ],
)
def test_what_a_move_leaves(seed, moves, pieces):
    found = Played(seed, moves).pieces
    assert {label: found.get(label) for label in pieces} == pieces


@pytest.mark.parametrize(
    ("seed", "moves", "mover", "scores"),
    [
        ("catchup", "A1 G7 D7", 1, (0, 0)),
        ("catchup", "A1 G7 D7 D1 A4", 2, (0, 0)),
        ("catchup", "A1 G7 F7 D1 A4", 1, (0, 0)),
        ("catchup", "A1 G7 F7 D1 A4 D4", 2, (0, 0)),
        ("dots-and-boxes", "0 3 4 7", 2, (0, 1)),
        ("flume", "B1 A1", 2, (0, 0)),
        ("flume", "B1 C1", 1, (0, 0)),
        ("oust", "A1 C1 A4 G7 B1", 1, (0, 0)),
        ("sos", "A1 B1' C1", 1, (1, 0)),
        ("sos", "A1 C1 A3 C3 E5 B2'", 2, (0, 2)),
        ("sos", "A1 A2'", 1, (0, 0)),
        ("unlur", "B2 pass", 1, (0, 0)),
        ("unlur", "pass", 1, (0, 0)),
    ],
)
def test_who_moves_next_and_the_score(seed, moves, mover, scores):
    position = Played(seed, moves)
    assert (position.mover, position.scores) == (mover, scores)


def in_turn(first, second):
    return " ".join(label for pair in zip(first.split(), second.split(), strict=True) for label in pair)


def test_omega_multiplies_the_sizes_of_groups():
    odd_rows = "A1 B1 C1 D1 A3 B3 C3 D3 E3 F3 B5 C5 D5 E5 F5 G5 D7 E7"
    even_rows = "A2 B2 C2 D2 E2 A4 B4 C4 D4 E4 F4 G4 C6 D6 E6 F6 G6 G7"
    assert Played("omega", in_turn(odd_rows, even_rows)).scores == (4 * 6 * 6 * 2, 5 * 7 * 6)


def test_a_step_into_three_captures_in_dara_and_a_step_into_four_is_illegal():
    dropped = in_turn("A1 B1 D1 C2 E2 A3 B3 E3 C4 A5 B5 E5", "F1 A2 B2 F2 A4 B4 D4 E4 C5 D5 F5 C3")
    assert "C2-C1" not in Played("dara", dropped).moves
    assert "C3" not in Played("dara", f"{dropped} D1-C1 C3").pieces


def test_a_domino_has_forty_places_and_blocks_all_that_overlap_it():
    def places(position):
        return len(position.state.moves()) // 2  # Each is offered from both of its ends.

    assert (places(Played("cram")), places(Played("cram", "A1"))) == (40, 36)


def test_sim_is_never_drawn_as_six_dots_force_a_triangle():
    results = ludemes.load(seed_file("sim")).playouts(2000)
    assert (results.plies.min(), results.plies.max(), set(results.ranks.flat)) == (5, 15, {1, 2})


@pytest.mark.parametrize(("seed", "value"), [("tic-tac-toe", 0), ("achi", 1), ("nim", 1)])
def test_a_solved_game_has_its_known_value(seed, value):
    assert engine.solve(Played(seed).state).value == value
