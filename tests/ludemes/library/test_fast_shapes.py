"""The fast paths for lines, chains, rings and groups give the answers of a plain search of the board."""

import random

import pytest

from ludemes.syntax import parse
from tests.agreement import check
from tests.playing import describe, load

EMPTY = "(move Add (to (sites Empty)))"
MOSTLY_FIRST = "(move Add (piece (if (= 0 (% (count Moves) 4)) 2 1)) (to (sites Empty)))"
ANY_KIND = "(move Add (piece (+ 1 (% (count Moves) 3))) (to (sites Empty)))"
THREE_KINDS = '(piece "Disc" Each) (piece "Cross" P1)'
DROP = "(move Add (to (sites Board) if:(< (size Stack at:(to)) 20)) stack:True)"
SIDES = (
    '(piece "Disc" Each) (regions P1 {(sites Top) (sites Bottom)}) (regions P2 {(sites Left) (sites Right)})'
)
THREAT = "(move Add (to (sites Empty) if:(not (is Threatened 1 at:(to) (move Pass)))))"
TORUS = "(wrap Torus (square 4))"


def sometimes(rare, usual):
    return f"(if (= 5 (% (count Moves) 6)) {rare} {usual})"


TAKING = sometimes("(move Remove (sites Occupied by:All))", MOSTLY_FIRST)
JUMPING = sometimes("(move (from (sites Occupied by:All)) (to (sites Board)))", MOSTLY_FIRST)
DIGGING = sometimes("(move Remove (sites Occupied by:All) level:0)", DROP)
INSERTING = sometimes("(move Add (to (sites Occupied by:All) level:0))", DROP)


def compare(condition, play, plies=40, games=5, **parts):
    """Scores the sites at which the condition holds after each move. Gives the fields of the fast game."""
    tally = f"(addScore P1 (count Sites in:(forEach (sites Board) if:{condition})))"
    rules, dice, gains = f"(or {{ {play} }} (then {tally}))", random.Random(0), set()
    with load(rules, **parts) as fast, load(rules, optimise=False, **parts) as general:
        for _ in range(games):
            ours, theirs = fast.start(), general.start()
            for _ in range(plies):
                if theirs.over:
                    break
                moves, before = theirs.moves(), theirs.scores[0]
                choice = dice.randrange(len(moves))
                ours, theirs = ours.play(ours.moves()[choice]), theirs.play(moves[choice])
                assert ours.scores == theirs.scores
                gains.add(theirs.scores[0] - before)
        assert len(gains) > 1, "the condition never changed"
        return {field.name for field in ours._runner.program.layout._placed}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "play", "parts", "applies"),
    [
        ("3 through:(site)", EMPTY, {"board": "(square 3)"}, True),
        ("2 Diagonal through:(site) exact:True", TAKING, {}, True),
        ("4 through:(site) exact:True", JUMPING, {"board": "(hex 4)"}, True),
        ("3 through:(site) exact:True", JUMPING, {"board": "(square 12)"}, True),
        ("3 Orthogonal through:(site) Mover", ANY_KIND, {"equipment": THREE_KINDS}, True),
        ("3 through:(site) what:1", ANY_KIND, {"equipment": THREE_KINDS}, True),
        ("7 through:(site)", TAKING, {"board": "(rectangle 1 31)"}, True),
        ("7 through:(site)", TAKING, {"board": "(rectangle 1 32)"}, False),
        ("3 through:(site) whats:{1 3}", ANY_KIND, {"equipment": THREE_KINDS}, False),
        ("3 through:(site)", EMPTY, {"board": TORUS}, False),
        ("3 through:(site)", THREAT, {}, False),
    ],
)
def test_lines(line, play, parts, applies):
    assert ("line bits" in compare(f"(is Line {line})", play, **parts)) == applies


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "play", "board", "applies"),
    [
        ("4 through:(site)", DROP, "(rectangle 1 5)", True),
        ("3 through:(site)", DROP, "(rectangle 1 2)", True),
        ("3 through:(site)", DIGGING, "(square 3)", True),
        ("3 through:(site)", INSERTING, "(rectangle 1 3)", True),
        ("3 through:(site) exact:True", DROP, "(rectangle 1 5)", False),
        ("3 through:(site) Mover", DROP, "(rectangle 1 5)", False),
    ],
)
def test_lines_through_stacks(line, play, board, applies):
    assert ("level bits" in compare(f"(is Line {line} byLevel:True)", play, board=board)) == applies


@pytest.mark.slow
@pytest.mark.parametrize(
    ("joined", "play", "parts", "applies"),
    [
        ("at:(site) Mover", EMPTY, {"equipment": SIDES}, True),
        ("at:(site) Orthogonal P1", TAKING, {"equipment": SIDES}, True),
        ("3 at:(site) SidesNoCorners", MOSTLY_FIRST, {"board": "(hex 4)"}, True),
        ("(% (count Moves) 3) at:(site) Corners", JUMPING, {"board": "(hex 3)"}, True),
        ("at:(site) N {(sites Top) (sites Row 2)}", MOSTLY_FIRST, {}, False),
        ("at:(site) {(sites Top) (sites {(last To)})}", EMPTY, {}, False),
    ],
)
def test_chains(joined, play, parts, applies):
    assert ("chain marks" in compare(f"(is Connected {joined})", play, **parts)) == applies


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ring", "play", "board", "applies"),
    [
        ("", MOSTLY_FIRST, "(hex 4)", True),
        ("", "(move Add (piece 1) (to (sites Empty)))", "(hex 3)", True),
        ("", MOSTLY_FIRST, "(square 5)", True),
        ("", MOSTLY_FIRST, "(remove (square 6) cells:{14})", True),
        ("", MOSTLY_FIRST, "(tri 6)", True),
        ("", JUMPING, "(hex 3)", True),
        ("surround:P2", MOSTLY_FIRST, "(square 5)", False),
    ],
)
def test_rings(ring, play, board, applies):
    assert ("enclosures" in compare(f"(is Loop {ring} 1 (site))", play, board=board)) == applies


@pytest.mark.slow
@pytest.mark.parametrize(
    ("condition", "board"),
    [
        ("(< (site) (count Groups))", "(square 9)"),
        ("(< (site) (count Groups Orthogonal if:(is Empty (to)) min:2))", "(hex 3)"),
        ("(< (site) (count Groups N))", "(square 4)"),
        ("(= 3 (count Groups if:(= (who at:(to)) (mover))))", "(square 5)"),
        ("(< (count Groups if:(is Even (to))) (count Groups))", "(square 4)"),
        ("(is In (site) (sites (sizes Group Mover)))", "(square 9)"),
        ("(< (site) (arrayValue (sizes Group Orthogonal) index:0))", "(square 5)"),
        ("(> (count Liberties at:(site) Orthogonal) 0)", "(square 4)"),
        ("(= 2 (count Liberties at:(site) Orthogonal))", "(square 5)"),
        ("(<= (count Liberties at:(site) N) 1)", "(square 4)"),
        ("(>= 3 (count Liberties at:(site) if:(is Even (to))))", "(square 4)"),
    ],
)
def test_groups_and_liberties(condition, board):
    compare(condition, TAKING, games=2, board=board)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("direction", "prey", "more", "board"),
    [
        ("Orthogonal", "(is Enemy (who at:(between)))", "", "(square 4)"),
        ("Adjacent", "(is Enemy (who at:(between)))", "", "(hex 3)"),
        ("Orthogonal", "(is Occupied (between))", "", "(square 3)"),
        ("Orthogonal", "(!= (who at:(between)) (mover))", "", "(square 4)"),
        ("N", "(is Enemy (who at:(between)))", "", "(square 4)"),
        ("Orthogonal", "(is Enemy (who at:(between)))", "numException:1", "(square 4)"),
    ],
)
def test_enclosing(direction, prey, more, board):
    noted = "(and (remove (between)) (set Var (% (+ (* 3 (var)) (between)) 997)))"
    taking = f"(enclose (from (last To)) {direction} (between if:{prey} (apply {noted})) {more})"
    play = f"(move Add (to (sites Empty)) (then {taking}))"
    compare("(or (is Empty (site)) (< (site) (% (var) 7)))", play, board=board)


@pytest.mark.parametrize("has_room", ["(< (size Stack at:(site)) 3)", "(<= (size Stack at:(site)) (site))"])
def test_drops_are_drawn_evenly_from_the_stacks_that_have_room(has_room):
    play = f"(move Add (to (forEach (sites Board) if:{has_room})) stack:True)"
    text = describe(play, board="(rectangle 1 4)", end="(if (is Line 4 byLevel:True) (result Mover Win))")
    assert check(parse(text), plies=40, playouts=300)["draws"]
