"""Small games that between them have each kind of action, feature and chance."""

import ludemes
from ludemes.syntax import parse
from tests.playing import describe, load

LINE = "(if (is Line 3) (result Mover Win))"
TWO_KINDS = '(piece "Disc" Each) (piece "Ring" Each)'
EITHER_KIND = (
    '(or (move Add (piece (id "Disc" Mover)) (to (sites Empty)))'
    ' (move Add (piece (id "Ring" Mover)) (to (sites Empty))))'
)
LUCKY_SCORE = "(move Add (to (sites Empty)) (then (addScore Mover (value Random (range 1 1000)))))"
FULL = "(if (is Full) (byScore))"


def seed(name):
    return ludemes.load(f"seeds/{name}.lud")


def played(game, moves, seed=0):
    state = game.start(seed)
    for name in moves.split():
        state = state.play(state.move(name))
    return state


def swap_game():
    """The colour that opens wins at the third ply, whoever sits behind it."""
    return load(meta="(swap)", end="(if (>= (count Moves) 3) (result P1 Win))")


def random_actions(batch, rng):
    return (rng.random(batch.legal.shape) * batch.legal).argmax(axis=1)


MATCHED = "(if (= 1 (count Sites in:(sites Occupied by:All))) (result P2 Win)) (if True (result P1 Win))"


def bidding(end=MATCHED, first=(0, 1, 2), second=(0, 1, 2)):
    """Both choose a site in secret. By default the second wins only by choosing the first's."""
    marks = " ".join(
        f"(move (from {player + 2}) (to (sites {{{' '.join(map(str, sites))}}})) stack:True P{player})"
        for player, sites in enumerate((first, second), 1)
    )
    text = describe(f"(or {marks})", board="(rectangle 1 5)", end=end, Disc1="D1", Disc2="E1")
    return ludemes.load(parse(text.replace("(equipment", "(mode Simultaneous) (equipment")))


def gamble(play="(move Add (to (sites Empty)) (then (roll)))"):
    """The die is rolled after the choice, and a six wins."""
    end = "(if (and (not (was Pass)) (= (count Pips) 6)) (result Mover Win))"
    return load(play, board="(square 2)", equipment='(piece "Disc" Each) (dice num:1)', end=end)


DECLINABLE = "(or (roll) (move Pass))"
