"""A recorded game, such as a flaw's, as the terminal shows it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from engine import Game, IllegalMove, Move, Record, State
from engine.errors import InvalidValue
from engine.text.board import text_board
from engine.text.labels import Labels
from ludogen.player.english import outcome


def steps(game: Game, seed: int, choices: Sequence[int]) -> Iterator[tuple[State, Move, State]]:
    """Each move, between the positions before and after it."""
    try:
        states = Record.of(game, choices, seed).replay(game)
    except IllegalMove as error:
        raise InvalidValue(f"the replay is not of this game: {error}") from None
    for (before, after), choice in zip(pairwise(states), choices, strict=True):
        yield before, before.moves()[choice], after


def move_names(game: Game, seed: int, choices: Sequence[int]) -> list[str]:
    """As they are typed in `ludogen play --terminal`."""
    return [Labels(before).name(move) for before, move, _ in steps(game, seed, choices)]


def positions(game: Game, seed: int, choices: Sequence[int]) -> Iterator[str]:
    """The board at the start, and after each move."""
    yield text_board(Labels(game.start(seed)))
    for number, (before, move, after) in enumerate(steps(game, seed, choices), 1):
        labels = Labels(before)
        roll = f" rolls {labels.dice()} and" if labels.is_rolled else ""
        yield f"{number}. Player {before.mover}{roll} plays {labels.name(move)}.\n{text_board(Labels(after))}"
        if after.over:
            yield f"{outcome(after.ranks)}."
