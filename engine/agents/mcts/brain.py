"""All that one seat keeps between its moves. No other seat sees it, and each game starts it afresh."""

from __future__ import annotations

from engine.agents.agent_code import AgentCode, HeapImage
from engine.agents.mcts import valuation
from engine.machine import MAX_PLAYERS, WORD
from engine.machine.play import guide
from engine.machine.play.turn import MOVE_LIMIT
from engine.wasm import VECTOR_BYTES, Value, round_up

DEEPEST = 256
"""The most steps down a tree."""
KEYS = 1 << 12
"""The entries of the table of transpositions, each of which is two words."""
_HISTORY, _KEYS = guide.ENTRIES * VECTOR_BYTES, KEYS * 2 * WORD
_BY_PLAYER = round_up((MAX_PLAYERS + 2) * WORD, VECTOR_BYTES)
_PATH, _TRACE = 2 * WORD * DEEPEST, round_up(WORD * (MOVE_LIMIT + DEEPEST), VECTOR_BYTES)
_TABLES = _HISTORY + _KEYS + 3 * _BY_PLAYER
_BYTES_AN_ITERATION, _LEAST_ROOM, _MOST_ROOM = 1 << 15, 1 << 23, 1 << 29
_FIXED, _CHANGING = 3, 8


def lay_out(image: HeapImage, iterations: int) -> int:
    """The address to give a `Brain`."""
    room = min(
        _LEAST_ROOM + iterations * _BYTES_AN_ITERATION, _MOST_ROOM // max(image.program.setup.players, 2)
    )
    return image.add([valuation.lay_out(image), room & -VECTOR_BYTES, 0, *[0] * _CHANGING])


class Brain:
    """Names its parts. Pages that are never touched cost nothing, so the tree has room to spare."""

    def __init__(self, code: AgentCode, address: Value) -> None:
        self._code, self.address = code, code.let(address)
        words = [code.at(self.address, index * WORD) for index in range(_FIXED + _CHANGING)]
        self._valuation, self.room, self._base = words[:_FIXED]
        self.root, self.floor, self.top, self.epoch, self.stamp, self.credit, self.rates, _ = words[_FIXED:]
        """The tree lies from `floor` to `top`, in one of two spaces. It `rates` positions only in some games.

        There, `credit` is how many plies of playouts the growth of the tree has paid for.
        """
        self.history = self._base.value
        self.keys = self.history + _HISTORY
        self.rewards, self.gains, self.usual = (
            self.history + (_HISTORY + _KEYS + index * _BY_PLAYER) for index in range(3)
        )
        self.path, self.trace = self.history + _TABLES, self.history + (_TABLES + _PATH)
        self.position = self.history + (_TABLES + _PATH + _TRACE)
        self.spaces = self.position + code.state_size

    @property
    def valuation(self) -> valuation.Valuation:
        return valuation.Valuation(self._code, self._valuation.value)

    @property
    def other_space(self) -> Value:
        return self.spaces + self.room.value * (self.floor.value == self.spaces)

    def find_room(self) -> None:
        """It must be given the same room for the whole of a game."""
        code = self._code
        code.allocate(-code.free & VECTOR_BYTES - 1)
        self._base.set(code.allocate(_TABLES + _PATH + _TRACE + code.state_size + 2 * self.room.value))

    def forget(self) -> None:
        code = self._code
        code.zero(self.history, _TABLES)
        code.zero(self.address + _FIXED * WORD, _CHANGING * WORD)
        self.floor.set(self.spaces)
        self.valuation.forget()
