"""What a kind of agent must write so that it can take a seat."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from engine.agents.agent_code import AgentCode, HeapImage
from engine.agents.tree import Forest
from engine.wasm import Float, Value, Variable


class Search(ABC):
    """Writes the code of all the seats that hold one kind of agent. `seating.SEARCHES` says which kind.

    A game may take many calls from Python, and the constructor's code runs at the start of each. What it allocates
    has the same address and keeps its contents from one call to the next, but its variables do not last.
    """

    needs_two_players: ClassVar[bool] = False
    playout_price: ClassVar[int] = 0
    """How much of its budget a playout costs, if `mcts.swap_rule` is to make its choices about the swap rule."""

    def __init__(self, code: AgentCode, forest: Forest) -> None:
        self._code, self.forest = code, forest

    @staticmethod
    @abstractmethod
    def lay_out(image: HeapImage, agent: Any) -> int:
        """Gives one seat's `settings`: any word, such as the address of tables that it has added to the image."""

    @abstractmethod
    def choose_move(
        self, settings: Value, budget: Value, move: Variable, chosen: Variable, value: Float
    ) -> None:
        """Sets how far into the listed moves its choice is, the address of that record in some copy, and a rating.

        At least two moves have just been listed. It leaves the position as it was, and may use the free memory.
        """

    def take_seat(self, settings: Value) -> None:  # noqa: B027
        """Follows the constructor, once for each seat, and may allocate as that does."""

    def start_game(self) -> None:  # noqa: B027
        """Forgets all earlier games. The position is the first that it will see, which need not be the start."""

    def follow(self, move: Value, chosen: Value) -> None:  # noqa: B027
        """Sees each move of the game, by any seat, just before it is played."""
