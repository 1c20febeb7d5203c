from pathlib import Path

import pytest

import ludemes
from engine import Advisors
from engine.agents import advisors
from engine.agents.advisors import Evaluator
from engine.agents.agent_code import HeapImage
from engine.machine.state.fields import MOVES
from tests.playing import load

SEEDS = Path(__file__).parents[2] / "seeds"


def rate_in_turn(code, address, positions, count) -> None:
    """Overwrites the first of some positions with their ratings."""
    evaluator, position = Evaluator(code, address), code.variable(positions)
    with code.range(count) as index:
        code.rules("load", position)
        position.add(code.position_size())
        with code.when(code[MOVES].value == 0):
            evaluator.widths[1] = evaluator.widths[2] = code.list_moves()
        code.at(positions)[index] = evaluator.rating()


def ratings(weights, game, *states):
    image, positions = HeapImage(game._program), [state._data for state in states or [game.start()]]
    evaluator, at = advisors.lay_out(image, weights), image.end
    for position in positions:
        image.add(list(position), "u1")
    with game._runner.session(rate_in_turn, bytes(image.data)) as session:
        session.call(evaluator, at, len(positions))
        return (session.read(at, "<i4", len(positions)) / advisors.UNIT).tolist()


def lead(advisor, game, *states):
    return ratings(Advisors(**{advisor: 1}), game, *states)


@pytest.mark.parametrize(
    ("advisor", "first", "second", "expected"),
    [
        ("material", "A1 B1 C3", "E5", 2),
        ("corners", "A1 B1 C3", "E5 A5", -1),
        ("centre", "C3", "A1", 1),
        ("advance", "A5", "C3", 0.75),
        # A1 to D1 lacks one piece, and B1 to E1 two. Five other runs hold one piece each.
        ("lines", "A1 B1 C1", "", 1 + 1 / 4 + 5 / 16),
        ("connection", "A1 B2 C3 E1", "A5 C5 E5", (3 - 2) - (1 - 3)),
        ("crossing", "C1 C2 C3", "", 5 - 2),
        ("crossing", "A3 B3 C3", "", 5 - 4),
        ("transverse", "A3 B3 C3", "", 5 - 2),
        ("crossing", "C1 C2 C3 C4 C5", "", 10 - 0),
    ],
)
def test_an_advisor_gives_the_known_lead(advisor, first, second, expected):
    game = load(Disc1=first, Disc2=second)
    assert lead(advisor, game) == [pytest.approx(expected, abs=0.002)]


def test_a_rhombus_can_be_crossed():
    game = ludemes.load(SEEDS / "hex.lud")
    start = game.start()
    assert lead("crossing", game, start, start.play(start.moves()[0])) == [0, 1]


def test_hands_and_scores_are_counted():
    start = '(place "Disc1" (handSite P1) count:5) (place "Disc2" (handSite P2) count:2) (set Score P2 7)'
    game = load(equipment='(piece "Disc" Each) (hand Each)', start=start)
    assert [lead(name, game) for name in ("reserve", "score", "material")] == [[3], [-7], [0]]


def test_mobility_compares_each_colours_last_chance_to_move():
    game = load("(move Add (to (if (is Mover P1) (sites Empty) (sites Top))))")
    start = game.start()
    assert lead("mobility", game, start, start.play(start.moves()[0])) == [0, 25 - 5]


def test_seeds_count_for_the_store_or_side_that_they_lie_in():
    game = ludemes.load(SEEDS / "kalah.lud")
    start = game.start()
    after = start.play(next(move for move in start.moves() if move.target == 6))
    assert (lead("stores", game, after), lead("seeds", game, after)) == ([1], [20 - 27])


@pytest.mark.parametrize("kinds", [0, 130])
def test_a_rating_does_not_depend_on_what_was_rated_before(kinds):
    """With many kinds of piece, a site takes two bytes."""
    spare = " ".join(f'(piece "K{chr(97 + n // 26)}{chr(97 + n % 26)}" Each)' for n in range(kinds))
    game = load(
        '(move Add (piece (id "Disc" Mover)) (to (sites Empty)))', equipment=f'{spare} (piece "Disc" Each)'
    )
    states = [game.start()]
    for ply in range(15):
        states.append(states[-1].play(states[-1].moves()[ply * 7 % (25 - ply)]))
    assert lead("material", game, *states) == [0, 1] * 8
    assert lead("lines", game, *states[::-1]) == [lead("lines", game, state)[0] for state in states[::-1]]


def test_pieces_count_by_kind_or_name_and_by_their_number():
    start = (
        '(place "King1" 0) (place "Disc1" 1 count:3) (place "Disc2" (handSite P2) count:5) (place "King2" 7)'
    )
    game = load(equipment='(piece "Disc" Each) (piece "King" Each) (hand Each)', start=start)
    worths = [{"Disc": 1}, {"King": 4}, {"King1": 4, "Disc2": 0.5}]
    assert [ratings(Advisors(pieces=each), game) for each in worths] == [[-2], [0], [1.5]]
    with pytest.raises(ValueError, match="owns a piece called 'Queen'"):
        ratings(Advisors(pieces={"Queen": 1}), game)


def test_counts_are_followed_as_they_change():
    game = ludemes.load(SEEDS / "kalah.lud")
    states = [game.start()]
    for ply in range(12):
        states.append(states[-1].play(states[-1].moves()[ply % 2]))
    leads = lead("seeds", game, *states)
    assert leads == [lead("seeds", game, state)[0] for state in states] and len(set(leads)) > 3
