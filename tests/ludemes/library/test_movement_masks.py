"""Steps, hops, leaps, slides and shots that are found by masks are those that the general path finds."""

import pytest

from ludemes.rules import bound_parts, ir_listing
from ludemes.syntax import parse
from tests.agreement import check
from tests.playing import describe

EMPTY = "(to if:(is Empty (to)))"
ENEMY = "(is Enemy (who at:(to)))"
PREY = "(between if:(is Enemy (who at:(between))) (apply (remove (between))))"
STEP, HOP = f"(move Step {EMPTY})", f"(move Hop {PREY} {EMPTY})"
HOP_ON = f"(move Hop (from (last To)) {PREY} {EMPTY})"
KING = '(= (what at:(from)) (id "King" Mover))'


def parts(board="(square 4)", equipment="", start="", **others):
    return dict(
        board=board,
        players="{(player N) (player S)}",
        equipment=f'(piece "Disc" Each) (piece "King" Each) (piece "Dot" Neutral) {equipment}',
        start='(place "Disc1" {0 1 5}) (place "King1" 2) (place "Disc2" {9 10 14}) (place "King2" 13)'
        f' (place "Dot0" 7) {start}',
        end="(if (no Moves Next) (result Mover Win)) (if (> (count Moves) 20) (result Mover Draw))",
        **others,
    )


def each(moves):
    return f"(forEach Piece {moves})"


BY_LANES = {
    "facing": (each(f"(move Step (directions {{FL FR}}) {EMPTY})"), {}),
    "twice the same": (each(f"(or {STEP} (move Step N {EMPTY}))"), {}),
    "leap": (each(f"(move Leap {{{{F F R F}} {{F F L F}}}} forward:True {EMPTY})"), {}),
    "captures first": (f"(priority {each(HOP)} {each(STEP)})", {}),
    "hop onto a piece": (each(f"(move Hop (to if:(is Empty (to)) (apply if:{ENEMY} (remove (to)))))"), {}),
    "rule by piece": (each(f"(if {KING} {STEP} {HOP})"), {}),
    "ways by piece": (each(f"(move Step (if {KING} Diagonal Forward) {EMPTY})"), {}),
    "partly understood": (each("(move Step (to if:(not (or (is Even (to)) (is Occupied (to))))))"), {}),
    "origin not understood": (each(f"(move Step (from if:(is Odd (from))) {EMPTY})"), {}),
    "one side only": (
        f'(or (forEach Piece "Fox" {STEP}) (forEach Piece "Disc" {HOP}))',
        {"equipment": '(piece "Fox" P1)', "start": '(place "Fox1" 3)'},
    ),
    "a full word": (each(f"(or {STEP} {HOP})"), {"board": "(square 8)", "start": '(place "Disc2" {62 63})'}),
    "two words": (each(f"(or {STEP} {HOP})"), {"board": "(square 9)", "start": '(place "Disc1" {63 64 80})'}),
    "irregular": (each(f"(or {STEP} {HOP})"), {"board": "(concentric {1 6 6 6}) use:Vertex"}),
    "vertices and hands": (
        f"(if (= 0 (count Cell at:(handSite Mover))) {each(STEP)} (move (from (handSite Mover)) (to (sites Empty))))",
        {
            "board": "(square 4) use:Vertex",
            "equipment": "(hand Each)",
            "start": '(place "Disc" "Hand" count:1)',
        },
    ),
    "a rare piece with a long hop": (
        f'(or (forEach Piece "Disc" {STEP}) (forEach Piece "King" (move Hop (between (range 1 3) after:3'
        f" if:(is Occupied (between))) {EMPTY})))",
        {},
    ),
    "counts": (each(STEP), {"equipment": "(hand Each)", "start": '(place "Disc" "Hand" count:2)'}),
    "teams": (each(HOP), {"start": "(set Team 1 {P1}) (set Team 2 {P2})"}),
    "a ban": (each(STEP), {"meta": "(no Repeat Positional)"}),
}
OTHERWISE = {
    "three words": (
        each(f"(or {STEP} {HOP})"),
        {"board": "(square 12)", "start": '(place "Disc1" {63 64 128})'},
    ),
    "exact hop": (each(f"(move Hop (between (exact (% (from) 3)) if:True) {EMPTY})"), {}),
    "long hop": (each(f"(move Hop (between (range 1 2) if:(is Occupied (between))) {EMPTY})"), {}),
    "last direction": (each(f"(or (move Step SameDirection {EMPTY}) {STEP})"), {}),
    "chance": (each("(move Step (to if:(and (is Empty (to)) (< (value Random (range 0 3)) 9))))"), {}),
    "hop on": (
        f"(if (can Move {HOP_ON}) {HOP_ON} (move Add (to (sites Empty))))",
        {},
    ),
    "priority for each piece": (each(f"(priority {HOP} {STEP})"), {}),
    "two slides": (each(f"(or (move Slide N) (move Slide Diagonal (to if:{ENEMY})))"), {}),
    "slide": (each("(move Slide)"), {"board": "(square 9)"}),
    "slide to take": (each(f"(move Slide (to if:{ENEMY} (apply (remove (to)))))"), {}),
    "slide far to take": (each(f"(move Slide (between (min 2) if:True) (to if:{ENEMY}))"), {}),
    "slide over": (each(f"(move Slide (between (max 2) if:(not {ENEMY})))"), {}),
    "slide partly understood": (each("(move Slide (between if:(and (is Empty (to)) (!= (to) 6))))"), {}),
    "slide exactly": (each("(move Slide (between (exact (row of:(from)))))"), {}),
    "shoot": (f'(if (is Even (count Moves)) {each("(move Slide)")} (move Shoot (piece "Dot0")))', {}),
}
RULES = BY_LANES | OTHERWISE


@pytest.mark.slow
@pytest.mark.parametrize("name", RULES)
def test_both_paths_agree_and_lanes_serve_just_the_rules_that_fit(name):
    play, others = RULES[name]
    tree = parse(describe(play, **parts(**others)))
    assert check(tree, plies=25, audits=2, playouts=200)["plies"] == 25
    assert ("of all pieces at once" in ir_listing(*bound_parts(tree, ()), optimise=True)) == (
        name in BY_LANES
    )
