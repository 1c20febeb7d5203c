"""Regions that are worked out as bitboards, held to the general path."""

import pytest

from tests.agreement import Comparison
from tests.playing import Position, labels, load

TWO_KINDS = '(piece "Disc" Each) (piece "King" Each) (piece "Dot" Neutral) (piece "Ball" Shared)'
SCATTER = """(place Random {"Disc1"} count:7) (place Random {"Disc2"} count:7) (place Random {"King1"} count:2)
    (place Random {"King2"} count:2) (place Random {"Dot0"} count:2) (place Random {"Ball"} count:2)"""
MINE, THEIRS = "(sites Occupied by:Mover)", "(sites Occupied by:Enemy)"
REGIONS = [
    '(sites Occupied by:NonMover component:"King")',
    f"(difference (union {MINE} (sites Top)) (last To))",
    f"(intersection (sites Empty) (sites Around {THEIRS} Orthogonal))",
    f"(sites Around {MINE} NotOwn distance:2 includeSelf:(is Mover P1))",
    "(sites Around (last To) Own)",
    f"(sites Around {MINE} Enemy if:(!= 3 (what at:(to))))",
    f"(sites Around {MINE} if:(is Occupied (from)))",
    "(expand (sites Occupied by:Shared) steps:(mover))",
    "(forEach (sites Board) if:(or (is Enemy (who at:(site))) (not (is Occupied (site)))))",
    "(forEach (sites {0 3 70 200}) if:(not (is Occupied (site))))",
    "(sites Direction from:(last To) (directions {N E SSW}) distance:3)",
    f"(intersection {THEIRS} (sites Around (last To) Orthogonal))",
    f"(sites Around (forEach {MINE} if:(is Even (site))) Empty)",
    f"(union (sites LineOfSight at:(last To)) (if (is Mover P1) {MINE}))",
    f"(forEach (sites Outer) if:(not (is In (site) (sites Around {MINE}))))",
    "(forEach (sites Outer) if:(is In (site) (sites Around (+ (site) 1))))",
    "(sites State (* 65536 (- (mover) 1)))",
]
ENEMY, FRIEND = "(is Enemy (who at:(between)))", "(is Friend (who at:(to)))"


def agree(play, audits=2, **parts):
    comparison = Comparison(load(play, **parts), load(play, optimise=False, **parts))
    comparison.walk(30, audits)
    assert comparison.compared["plies"] == 30


def fuel(play, optimise, **parts):
    results = load(play, optimise=optimise, **parts).playouts(5, max_plies=40)
    return results.fuel / results.plies.sum()


def digest(sites):
    return f"(+ {{ (count Sites in:{sites}) (+ (array {sites})) (if (is In (+ (last To) 1) {sites}) 7 0) }})"


def turning(origin, limit="", prey=ENEMY, hunter=FRIEND):
    effect = f'(allCombinations (add (piece (mover)) (to {origin})) (promote (between) (piece "Disc") Mover))'
    return f"(custodial (from {origin}) (between {limit} if:{prey} (apply {effect})) (to if:{hunter}))"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "more"),
    [
        ("(square 6)", ""),
        ("(rectangle 9 15)", ""),
        ("(hex 6)", "(hand Each)"),
        ("(square 8)", "(hand Each)"),
        ("(square 20)", ""),
    ],
)
def test_regions_are_the_same_with_and_without_bitboards(board, more):
    digests = " ".join(f"(* {at + 1} {digest(sites)})" for at, sites in enumerate(REGIONS))
    play = f"(move Add (to {REGIONS[2]}) (then (set Score Mover (+ {{ {digests} }}))))"
    agree(play, audits=1, board=board, equipment=f"{TWO_KINDS} {more}", start=SCATTER)


@pytest.mark.slow
@pytest.mark.parametrize("more", ["", "(hand Each)"])
def test_pieces_are_counted_the_same(more):
    counts = [
        "Mover",
        "Enemy",
        'All "King"',
        "Next in:(sites Around (last To))",
        "of:(- 3 (mover)) if:(> (site) 9)",
    ]
    total = " ".join(f"(* {31**at} (count Pieces {count}))" for at, count in enumerate(counts))
    play = f"(move Add (to (sites Board)) (then (set Score Mover (+ {{ {total} }}))))"
    agree(play, board="(square 9)", equipment=f"{TWO_KINDS} {more}", start=SCATTER)


def test_sides_that_are_teams_are_not_taken_for_single_players():
    position = Position(
        "(move Select (from (forEach (sites Board) if:(is Enemy (who at:(site))))))",
        players="3",
        start="(set Team 1 {P1 P2}) (set Team 2 {P3})",
        Disc2="A1",
        Disc3="B1",
    )
    assert position.targets == labels("B1")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "capture"),
    [
        ("(square 6)", turning("(site)")),
        ("(rectangle 7 10)", turning("(to)", "(range 2 3)")),
        ("(square 6)", turning("(site)", "(max 1)", hunter="(not (is Enemy (who at:(to))))")),
        ("(square 6)", turning("(site)", hunter="(not (is Enemy (who at:(to))))")),
        ("(square 6)", turning("(site)", prey="(and (is Occupied (between)) (!= (between) (site)))")),
        ("(hex 4)", turning("(site)")),
    ],
)
def test_captures_are_sought_wherever_there_are_any(board, capture):
    play = f"(forEach Site (sites Empty) (append {capture}))"
    agree(play, board=board, equipment=TWO_KINDS, start=SCATTER)


def test_the_longest_run_is_found():
    play = f"(move Add (to (sites Empty) if:(can Move {turning('(to)')})))"
    position = Position(play, board="(square 11)", Disc1="A1", Disc2="B2 C3 D4 E5 F6 G7 H8 I9 J10")
    assert position.targets == labels("K11")


def test_seeking_captures_everywhere_at_once_is_less_work():
    play = f"(forEach Site (sites Empty) (append {turning('(site)')}))"
    parts = {"board": "(square 8)", "Disc1": "D4 E5", "Disc2": "D5 E4"}
    assert 4 * fuel(play, True, **parts) < fuel(play, False, **parts)


@pytest.mark.slow
@pytest.mark.parametrize(
    "moves",
    [
        "(or (move Add (to (site))) (if (is Even (site)) (move Add (piece (next)) (to (site)))))",
        "(if (is Occupied (site)) (move Remove (site)))",
        "(allCombinations (add (to (site))) (remove (sites Around (site) Enemy)))",
        "(allCombinations (add (to (sites Around (site) Empty))) (remove (site)))",
    ],
)
def test_moves_for_each_site_are_drawn_evenly(moves):
    agree(f"(forEach Site (difference (sites Board) {MINE}) {moves})", board="(square 4)", Disc2="A1 C3")


@pytest.mark.parametrize("rule", ["(move Add (to {}))", "(forEach Site {} (move Add (to (site))))"])
def test_a_region_with_no_bitboard_is_drawn_from_evenly(rule):
    sites = "(forEach (difference (sites Empty) (sites LineOfSight Empty at:5)) if:(is Even (site)))"
    agree(rule.format(f"(forEach {sites} if:(!= 0 (% (site) 3)))"), board="(square 6)", audits=6)
