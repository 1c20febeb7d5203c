from pathlib import Path

import pytest

import ludemes
from ludemes.analysis.mechanism_kinds import mechanisms
from ludemes.catalogue import bind
from ludemes.library.game import GameRules
from ludemes.syntax import parse

SEEDS = Path(__file__).parents[3] / "seeds"


@pytest.mark.parametrize(
    ("name", "play", "capture", "win"),
    [
        ("amazons", "shoot + slide", "none", "blocking"),
        ("ataxx", "jump + place", "convert", "majority"),
        ("breakthrough", "step", "replace", "blocking + reach"),
        ("chess", "leap + promote + slide + step", "remove + replace", "blocking + checkmate"),
        ("cross", "place", "none", "avoid connection + connection"),
        ("draughts", "hop + step", "hop", "blocking"),
        ("havannah", "place", "none", "connection + loop"),
        ("kalah", "sow", "sow", "score"),
        ("lines-of-action", "slide", "replace", "group"),
        ("nine-mens-morris", "place + remove + step", "remove", "blocking + capture"),
        ("pentalath", "place", "enclose", "line"),
        ("reversi", "place", "flank", "majority"),
        ("senet", "bear off + race + roll", "replace", "shedding"),
        ("tablut", "slide", "flank + surround", "blocking + capture + reach"),
        ("ur", "bear off + race + roll", "replace", "shedding"),
        ("yavalath", "place", "none", "avoid line + line"),
    ],
)
def test_known_games_get_the_words_that_their_rules_use(name, play, capture, win):
    assert mechanisms(bind(ludemes.read(SEEDS / f"{name}.lud").game, GameRules)) == (play, capture, win)


@pytest.mark.parametrize(
    ("end", "win"),
    [
        ("(if (is Line 3) (result Next Win))", "avoid line"),
        ("(if (is Line 3) (result Next Loss))", "line"),
        ("(if (is Line 3) (result Mover Draw))", "none"),
        ("(if (is Line 3) {(if (is Loop) (result Mover Win))})", "line + loop"),
        ("(if (no Pieces Mover) (result Mover Loss))", "capture"),
        ("(if (no Pieces Next) (result Mover Loss))", "shedding"),
        ("(if (is Full) (result Mover Win))", "other"),
    ],
)
def test_a_goal_depends_on_who_wins_by_it(placement, end, win):
    assert mechanisms(bind(parse(placement(end)).game, GameRules)).win == win


def test_holes_in_the_board_are_no_capture(placement):
    text = placement(
        "(if (is Line 3) (result Mover Win))", "(remove (square 5) cells:{12})", "(forEach Piece)"
    )
    assert mechanisms(bind(parse(text).game, GameRules)).capture == "none"
