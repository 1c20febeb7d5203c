"""Tree search whose priors and values come from a Python function, such as a neural network."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.agents import Agent
from engine.agents.kinds import check_count
from engine.environment.encoding import Encoding, encoding_of
from engine.environment.rewards import seat_rewards
from engine.errors import InvalidType, InvalidValue
from engine.match import MatchState
from engine.state import State
from engine.unknowns import sampled_outcome, with_chance

Evaluate = Callable[[NDArray[Any], NDArray[np.bool_]], tuple[ArrayLike, ArrayLike]]
_DIRICHLET_TOTAL = 10


@dataclass(frozen=True)
class GuidedMcts(Agent):
    """AlphaZero's search (PUCT), guided by your function. It suits any number of players, and chance.

    Attributes:
        iterations: How many lines it follows for a move, from 1 to 10,000,000.
        evaluate: Takes observations and legal masks, with a row for each position as a `Batch` has. It gives priors
            and values. Priors have the masks' shape, are not negative, and need not sum to 1. A value is the mover's,
            from -1 to 1. With more than two players, each row of values has the mover's and then the others' in turn.
        batch_size: The most positions of one search that go to `evaluate` together.
        exploration: The weight of the priors against the values.
        noise: The share of the root's priors that is Dirichlet noise, for varied self-play.
        encoding: By default, that of `Game.encoding()`.

    Raises:
        ValueError: An argument is out of range.
        TypeError: `evaluate` cannot be called.

    Examples:
        >>> import engine, ludemes, numpy
        >>> def evaluate(observations, legal):
        ...     return legal, numpy.zeros(len(legal))
        >>> state = ludemes.load("seeds/tic-tac-toe.lud").start()
        >>> for name in ["A1", "A2", "B1", "B2"]:
        ...     state = state.play(state.move(name))
        >>> state.notation(engine.GuidedMcts(100, evaluate).choose(state))
        'C1'
    """

    iterations: int
    evaluate: Evaluate
    batch_size: int = 16
    exploration: float = 1.5
    noise: float = 0.0
    encoding: Encoding | None = None
    _BUDGET = "iterations"

    def __post_init__(self) -> None:
        check_count("iterations", self.iterations)
        check_count("batch_size", self.batch_size)
        if not callable(self.evaluate):
            raise InvalidType(f"evaluate must be a function of observations and masks, not {self.evaluate!r}")
        if not 0 < self.exploration < math.inf or not 0 <= self.noise <= 1:
            raise InvalidValue("exploration must be above 0, and noise from 0 to 1")

    def choose(self, state: Any, seed: int = 0) -> Any:
        """Returns the move that it visits most. It sees no later chance and no sealed choice.

        Args:
            state: A `State` that is not over.
            seed: With the state and `evaluate`, this fixes the move.

        Raises:
            ValueError: The game is over, or `evaluate` gives something else than is described above.
        """
        (root,) = _Search(self, [state], seed).run()
        best = max(
            range(len(root.visits)), key=lambda at: (root.visits[at], root.totals[at], root.priors[at])
        )
        return root.state.moves()[best]

    def visits(self, states: Sequence[State], seed: int = 0) -> NDArray[np.int32]:
        """Returns how often a search of each state tried each action. The searches share their calls of `evaluate`.

        Args:
            states: Positions of one game, none of which is over.
            seed: As for `choose`.

        Raises:
            ValueError: As for `choose`.
        """
        search = _Search(self, states, seed)
        counts = np.zeros((len(states), search.encoding.actions), np.int32)
        for row, root in zip(counts, search.run(), strict=True):
            row[root.actions] = root.visits
        return counts


class _Node:
    """Its arrays have an entry for each move. A line that waits for its value counts as a loss."""

    def __init__(self, state: State) -> None:
        self.state, self.seat = state, state.seat - 1
        self.children: dict[Hashable, _Node] = {}
        self.values = seat_rewards(state) if state.over else None
        """By seat. None until it has been evaluated."""
        self.actions: list[int] = []
        self.priors = self.visits = self.totals = np.zeros(0)

    def select(self, exploration: float) -> int:
        assert self.values is not None
        means = np.where(self.visits > 0, self.totals / np.maximum(self.visits, 1), self.values[self.seat])
        doubts = self.priors * (exploration * math.sqrt(self.visits.sum() + 1)) / (self.visits + 1)
        return int((means + doubts).argmax())


_Line = list[tuple[_Node, int]]


class _Search:
    def __init__(self, agent: GuidedMcts, states: Sequence[State], seed: int) -> None:
        if (
            isinstance(states, State)
            or not len(states)
            or not all(isinstance(each, State) for each in states)
        ):
            raise InvalidType(f"a search needs states such as game.start(), not {states!r}")
        if any(isinstance(state, MatchState) for state in states):
            raise InvalidValue("GuidedMcts cannot play a match of several games: load one of those")
        if any(state.over for state in states):
            raise InvalidValue("the game is over, so there is no move to choose")
        self._agent, self._roots = agent, [_Node(state) for state in states]
        self.encoding = agent.encoding or encoding_of(states[0]._runner)
        self._rng = np.random.default_rng(operator.index(seed) % (1 << 64))

    def run(self) -> list[_Node]:
        agent, iterations = self._agent, int(self._agent.iterations)
        self._expand(self._roots)
        for root in self._roots:
            noise = self._rng.dirichlet(np.full(len(root.priors), _DIRICHLET_TOTAL / len(root.priors)))
            root.priors += agent.noise * (noise - root.priors)
        done = 0
        while done < iterations:
            # Lines that wait together cannot learn from each other, so a young tree sends few.
            count = min(int(agent.batch_size), iterations - done, done // 4 + 1)
            lines = [self._descend(root) for root in self._roots for _ in range(count)]
            self._expand(list(dict.fromkeys(leaf for _, leaf in lines if leaf.values is None)))
            for line, leaf in lines:
                assert leaf.values is not None
                for node, place in line:
                    node.totals[place] += 1 + leaf.values[node.seat]
            done += count
        return self._roots

    def _descend(self, node: _Node) -> tuple[_Line, _Node]:
        line: _Line = []
        while node.actions:
            place = node.select(self._agent.exploration)
            node.visits[place] += 1
            node.totals[place] -= 1
            line.append((node, place))
            node = self._child(node, place, is_root=len(line) == 1)
        return line, node

    def _child(self, node: _Node, place: int, is_root: bool) -> _Node:
        """With chance, each visit draws an outcome afresh, and each that differs has a node."""
        if not node.state._runner.program.has_chance:
            if place not in node.children:
                node.children[place] = _Node(sampled_outcome(node.state, place, 0))
            return node.children[place]
        # Below the root, the sealed choices are those of this line.
        outcome = sampled_outcome(
            node.state, place, int(self._rng.integers(1 << 63)), keeps_sealed=not is_root
        )
        if (key := (place, with_chance(outcome, 0))) not in node.children:
            node.children[key] = _Node(outcome)
        return node.children[key]

    def _expand(self, nodes: Sequence[_Node]) -> None:
        if not nodes:
            return
        states, legal = [node.state for node in nodes], np.zeros((len(nodes), self.encoding.actions), bool)
        for node, mask in zip(nodes, legal, strict=True):
            node.actions = self.encoding.actions_of(node.state)
            mask[node.actions] = True
        observations = self.encoding._observe_states(states, [state.mover for state in states])
        answer = self._agent.evaluate(observations, legal)
        for node, priors, values in zip(nodes, *_checked(answer, legal, len(states[0].seats)), strict=True):
            priors = priors[node.actions] if priors[node.actions].any() else np.ones(len(node.actions))
            node.priors, node.visits, node.totals = priors / priors.sum(), *np.zeros((2, len(priors)))
            node.values = np.roll(values, node.state.mover - 1)[np.argsort(node.state.seats)]


def _checked(answer: Any, legal: NDArray[np.bool_], players: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The priors, and a value for each player from the mover on."""
    try:
        priors, values = (np.asarray(part, float) for part in answer)
    except (TypeError, ValueError) as error:
        raise InvalidValue(f"evaluate must give two arrays, the priors and the values: {error}") from None
    if priors.shape != legal.shape:
        raise InvalidValue(f"evaluate gave priors of the shape {priors.shape}, and not {legal.shape}")
    if not np.isfinite(priors[legal]).all() or (priors[legal] < 0).any():
        raise InvalidValue("evaluate gave a prior that is negative or no number: turn logits into odds first")
    if players <= 2 and values.shape in ((len(legal),), (len(legal), 1)):
        values = values.reshape(-1, 1) * (1, -1)[:players]
    if values.shape != (len(legal), players):
        wanted = (len(legal), players) if players > 2 else (len(legal),)
        raise InvalidValue(f"evaluate gave values of the shape {values.shape}, and not {wanted}")
    if not (np.abs(values) <= 1 + 1e-4).all():
        raise InvalidValue("evaluate gave a value that is not from -1 to 1")
    return priors, values
