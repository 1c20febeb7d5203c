"""Tracks follow a change of board, with all that depends on them."""

from itertools import pairwise
from random import Random

import pytest

from ludemes.catalogue import bind, to_line
from ludemes.library.boards.kinds import Graph
from ludemes.library.game import GameRules
from ludemes.syntax import parse_node
from ludemes.variation import Graft, Reason, Refused, game_parts, graft
from ludemes.variation.points import mutation_points
from ludemes.variation.values import with_token

SOWING = """(game "Sowing" (players 2)
    (equipment {
        (mancalaBoard 2 6 {(track "Track1" {1 2 3 4 5 6 13 12 11 10 9 8 7} loop:True P1)
            (track "Track2" "12,W,0,1,E" loop:True P2)})
        (piece "Seed" Shared) (regions P1 {1 2 3 4 5 6}) (regions P2 (sites Top)) (map {(pair P1 13) (pair P2 0)})})
    (rules (start (set Count 4 to:(union (sites P1) (sites P2))))
        (play (move Select (from (sites Mover)) (then (sow "Track" owner:(mover) if:(= (count at:(to)) 6)
            apply:(fromTo (from (+ (to) 6)) (to (mapEntry Mover)))))))
        (end (if (> (count at:(mapEntry Mover)) 24) (result Mover Win)))))"""
RACE = """(game "Race" (players 2)
    (equipment {
        (board (rectangle 2 8) {(track "Track1" "16,0,E,N1,W,End" P1) (track "Track2" "17,8,E,S1,W,End" P2)})
        (piece "Disc" Each) (hand Each) (regions P1 {9 8}) (regions P2 {1 0})})
    (rules (start (place "Disc" "Hand" count:3))
        (play (forEach Piece (move (from) (to (trackSite Move steps:2)) (then (if (= (last To) 7) (moveAgain))))))
        (end (if (is In (last To) (sites Mover)) (result Mover Win)))))"""


def changed(text, at, value):
    rules = bind(parse_node(text), GameRules)
    point = next(filter(at, mutation_points(rules)))
    new = with_token(point.value, value) if isinstance(value, int) else bind(parse_node(value), Graph)
    return graft(rules, Graft(point, new), Random(0))


def on_graph(text, graph):
    return changed(text, lambda point: isinstance(point.value, Graph), graph)


@pytest.mark.parametrize("pits", [4, 5, 8])
def test_a_sowing_game_changes_its_number_of_pits(pits):
    child = changed(SOWING, lambda point: point.slot.name == "columns", pits)
    own, other, store = [*range(1, pits + 1)], [*range(2 * pits, pits, -1)], 2 * pits + 1
    assert [list(track.sites) for track in game_parts.board(child).tracks()] == [
        [*own, store, *other],
        [*other, 0, *own],
    ]
    for part in (
        f"(regions P1 {to_line(tuple(own))})",
        f"(map {{(pair P1 {store}) (pair P2 0)}})",
        f"(+ (to) {pits})",
        f"(mapEntry Mover)) {4 * pits})",
        "(= (count at:(to)) 6)",
    ):
        assert part in to_line(child)


def test_half_of_the_seeds_stays_half():
    assert "(mapEntry Mover)) 18)" in to_line(changed(SOWING, lambda point: point.slot.name == "amount", 3))


def test_a_race_stretches_with_its_board():
    child = changed(RACE, lambda point: point.slot.name == "columns", 10)
    assert game_parts.board(child).tracks()[0].sites == (20, *range(10), *range(19, 9, -1), -2)
    assert "(regions P1 {11 10})" in to_line(child)
    assert "(= (last To) 9)" in to_line(child)


@pytest.mark.parametrize("graph", ["(rectangle 4 4)", "(hex 3)"])
def test_a_race_takes_a_new_way_through_another_board(graph):
    child = on_graph(RACE, graph)
    board = game_parts.board(child).build()
    for player, track in enumerate(game_parts.board(child).tracks(), 1):
        hand, *way, end = track.sites
        assert (hand, sorted(way), end) == (len(board) + player - 1, [*range(len(board))], -2)
        assert all(b in board.neighbours(a, "Adjacent") for a, b in pairwise(way))
        assert f"(regions P{player} {to_line(tuple(way[-2:]))})" in to_line(child)


def test_a_site_off_the_tracks_has_no_place_on_a_new_way():
    rim = (
        RACE.replace("2 8", "3 8").replace("16,0,E,N1,W", "24,0,E,N,W").replace("17,8,E,S1,W", "25,16,E,S,W")
    )
    with pytest.raises(Refused) as caught:
        on_graph(rim, "(hex 3)")
    assert caught.value.reason is Reason.OFF_THE_BOARD
