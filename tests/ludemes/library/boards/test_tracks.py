import pytest

from engine.board.tracks import END
from engine.machine import Trait
from ludemes.catalogue import bind
from ludemes.errors import LudemeError, Unsupported
from ludemes.library.boards import BoardItem, load_board
from ludemes.syntax import parse_node


def item(text):
    return bind(parse_node(text), BoardItem)


def track(arguments):
    (only,) = item(f'(board (square 4) (track "T" {arguments}))').tracks()
    return only


@pytest.mark.parametrize(
    ("route", "sites"),
    [
        ("{3 1 2}", (3, 1, 2)),
        ("{3 1 End}", (3, 1, END)),
        ('"0,E,N1,W"', (0, 1, 2, 3, 7, 6, 5, 4)),
        ('"20,0,NE2,End"', (20, 0, 5, 10, END)),
        ('"2,E9,E,8,N"', (2, 3, 8, 12)),
    ],
)
def test_routes(route, sites):
    assert track(route).sites == sites


@pytest.mark.parametrize(
    ("options", "links"),
    [
        ("", [(None, 1), (0, 2), (1, None)]),
        ("loop:True", [(2, 1), (0, 2), (1, 0)]),
        ("directed:True", [(None, 1), (None, 2), (1, None)]),
    ],
)
def test_links(options, links):
    assert [(e.previous, e.next) for e in track(f"{{4 5 6}} {options}").elements] == links


def test_owners():
    assert [track(f"{{0 1}} {owner}").owner for owner in ("", "P2", "1", "Shared")] == [0, 2, 1, 0]


def test_repeats_are_bumps_and_only_a_smooth_track_revisits():
    bumpy = track("{0 1 1 1 0}")
    assert [(e.site, e.bump) for e in bumpy.elements] == [(0, 0), (1, 2), (0, 0)]
    assert [t.revisits for t in (bumpy, track("{0 1 0}"), track("{0 1 2}"))] == [False, True, False]


def test_mancala_tracks_keep_their_order():
    first, second = item('(mancalaBoard 2 3 {(track "A" "1,E,N,W" loop:True) (track "B" {0 7})})').tracks()
    assert (first.name, first.sites, second.name) == ("A", (1, 2, 3, 6, 5, 4), "B")


def test_surakarta_loops_are_bumps_in_both_directions():
    forward, backward = item("(surakartaBoard (square 4))").tracks()
    assert (forward.name, backward.name) == ("Track1F", "Track1B")
    assert forward.sites == backward.sites[::-1] == (4, 5, 6, 7, 2, 6, 10, 14, 11, 10, 9, 8, 13, 9, 5, 1)
    assert [e.site for e in forward.elements if e.bump] == [7, 14, 8, 1]
    assert [e.site for e in backward.elements if e.bump] == [13, 11, 2, 4]


@pytest.mark.parametrize(
    ("route", "complaint"),
    [('"E,1"', "no site"), ('"20,E"', "no site"), ('"0,East"', "not a step"), ("{1 1}", "leads nowhere")],
)
def test_bad_routes_are_explained(route, complaint):
    with pytest.raises(LudemeError, match=complaint):
        track(route)


def test_large_stacks_make_a_game_stack():
    text = "(mancalaBoard 2 5 largeStack:True)"
    assert len(load_board(text)) == 12
    assert Trait.LARGE_STACKS in item(text).traits()
    assert item(text).traits() == Trait.STACKS | Trait.LARGE_STACKS


def test_values_are_unsupported():
    with pytest.raises(Unsupported, match="values"):
        load_board("(board (square 4) (values Cell (range 1 4)))")
