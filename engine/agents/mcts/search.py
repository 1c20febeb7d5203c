"""Seats `Mcts`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from engine.agents.agent_code import AgentCode, HeapImage
from engine.agents.kinds import Mcts
from engine.agents.mcts import iteration, tree
from engine.agents.mcts.brain import Brain, lay_out
from engine.agents.mcts.selection import best_edge
from engine.agents.search import Search
from engine.agents.tree import Forest
from engine.machine import MAX_PLAYERS, WORD
from engine.wasm import Float, Value, Variable

_WARM_UP = 4


class MctsSearch(Search):
    """A seat's settings are the address of its `Brain`."""

    playout_price = 1

    def __init__(self, code: AgentCode, forest: Forest) -> None:
        super().__init__(code, forest)
        self._brains, self._count = code.at(code.allocate(MAX_PLAYERS * WORD)), code.variable(0)

    @staticmethod
    def lay_out(image: HeapImage, agent: Mcts) -> int:
        return lay_out(image, agent.iterations)

    def take_seat(self, settings: Value) -> None:
        Brain(self._code, settings).find_room()
        self._brains[self._count] = settings
        self._count.add()

    def start_game(self) -> None:
        with self._each_brain() as brain:
            brain.forget()

    def choose_move(
        self, settings: Value, budget: Value, move: Variable, chosen: Variable, value: Float
    ) -> None:
        code, brain = self._code, Brain(self._code, settings)
        # Ratings change only between searches, so a seat that has learnt nothing yet starts with a short one.
        warm_up = code.let(budget // _WARM_UP * (brain.stamp.value == 0))
        with code.when(warm_up):
            iteration.search(code, brain, warm_up)
            brain.root.set(brain.root.value * ~brain.rates.value)
            code.list_moves()
        root = iteration.search(code, brain, budget - warm_up)
        move.set(best_edge(code, brain, root).move.value)
        chosen.set(root.records + move)
        code.set_wide(value, root.value)

    def follow(self, move: Value, chosen: Value) -> None:
        with self._each_brain() as brain:
            tree.follow(self._code, brain, move, chosen)

    @contextmanager
    def _each_brain(self) -> Iterator[Brain]:
        with self._code.range(self._count) as index:
            yield Brain(self._code, self._brains[index])
