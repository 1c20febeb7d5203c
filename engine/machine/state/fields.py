"""The fields of the state that the machine itself keeps up."""

from engine.machine.state.layout import Field, FieldShape, Liveness, per_owner, per_slot, single
from engine.machine.state.setup import MAX_PLAYERS, MAX_SITE, OFF, Setup
from engine.wasm import I8, I16, I32, U8, U16, Element


def _player(name: str, first: int) -> Field:
    return Field(name, lambda setup: FieldShape(U8, [min(first, setup.players)], (0, setup.players)))


def _what(setup: Setup) -> FieldShape:
    element = Element.holding(0, len(setup.pieces))
    return FieldShape(element, [0] * setup.wall + [element.high], (0, len(setup.pieces) - 1))


MOVES = single("moves", span=(0, 1 << 20), liveness=Liveness.COUNTER, observed=True)
NO_ENDING = -1
ENDING = single("ending", NO_ENDING, I16)
"""Which way the game ended."""
MOVER = _player("mover", 1)
RANK = Field("rank", lambda _: FieldShape(U8, [0] * (MAX_PLAYERS + 2)))
"""Twice each player's rank, since ties share; 0 until it is decided."""
SEAT = Field("seat", lambda _: FieldShape(U8, range(MAX_PLAYERS + 2)))
"""Who sits behind each colour."""
AGENT_FIELDS = {MOVES: (0, I32), ENDING: (4, I16), MOVER: (6, U8), RANK: (7, U8), SEAT: (MAX_PLAYERS + 9, U8)}
"""These have the same offsets in every game, so that agents are compiled only once."""

SWAPS = Field("swaps", lambda _: FieldShape(U8, []), liveness=Liveness.NEVER)
"""It takes no room, and is used if any move is a swap."""
EARLY_MOVES = Field("early moves", lambda _: FieldShape(U8, []), liveness=Liveness.COUNTER)
"""It takes no room, and stands for `MOVES` in a rule to which all counts from the number of players up are alike."""
NEXT = _player("next", 2)
PREV = _player("prev", 0)
ACTIVE = Field(
    "active", lambda setup: FieldShape(Element.holding(0, 2 << setup.players), [(2 << setup.players) - 2])
)
"""A bit for each player who is still in, at the player's number."""
WINNERS = single("winners", element=U8)
LOSERS = single("losers", element=U8)
BEATEN = single("beaten")
"""A bit for each player who has lost, or was the last one left after another's win."""
TURNS = single("turns", 1, U16, liveness=Liveness.COUNTER, observed=True)
MOVES_THIS_TURN = single("moves this turn", element=U16)
LAST_TURN_MOVER = single("last turn's mover", OFF, I8)
PASS_RUN = Field("turns passed in a row", lambda setup: FieldShape(U8, [setup.players]))
"""It starts full: with nothing set up, Ludii calls an opening pass a draw."""
ALL_PASSED = single("all passed", element=U8, span=(0, 1))
STALEMATED = per_owner("stalemated", element=U8, span=(0, 1))
LAST_FROM = single("last from", OFF, I16, (OFF, MAX_SITE), Liveness.LAST_MOVE)
LAST_TO = single("last to", OFF, I16, (OFF, MAX_SITE), Liveness.LAST_MOVE)
LAST_WAS_PASS = single("the last move was a pass", element=U8, span=(0, 1), liveness=Liveness.LAST_MOVE)
LEGAL_COUNT = single("legal moves before the last move")
SCORE = per_owner("score", observed=True)
AMOUNT = per_owner("amount", observed=True)
TRIGGERED = per_owner("triggered", element=U8, span=(0, 1))
VARIABLE = single("variable", OFF, observed=True)
"""The one with no name."""

WHAT = Field("what", _what)
WHO = Field("who", lambda setup: FieldShape(U8, [0] * setup.wall + [U8.high], (0, setup.shared)))
COUNT = per_slot("count", I16)
PIECE_STATE = per_slot("state", I16)
ROTATION = per_slot("rotation", I16)
PIECE_VALUE = per_slot("value", I16)
ATTRIBUTES = (PIECE_STATE, ROTATION, PIECE_VALUE)
"""What travels with a piece."""
