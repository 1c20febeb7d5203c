"""How two games differ, and the way there."""

from __future__ import annotations

from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from engine import Game, State
from engine.inspection import has_chance, setup_of, with_chance


class Luck(NamedTuple):
    """The seeds of one ply's chance. Both games get the same, so equal dice show equal faces."""

    dice: int
    rest: int

    def faces(self, state: State) -> list[int]:
        rng = Random(self.dice)
        return [int(rng.random() * len(die.faces)) for die in setup_of(state).dice]

    def given_to(self, state: State) -> State:
        return with_chance(state, self.rest).with_dice(self.faces(state)) if has_chance(state) else state


class Route(NamedTuple):
    seed: int
    lucks: tuple[Luck, ...]
    """One for each ply, and one for the last position if its moves differ."""
    choices: tuple[tuple[int, ...], tuple[int, ...]]

    def states(self, game: Game, side: int) -> list[State]:
        """Each position on the way, ready to be moved in."""
        states, choices = [game.start(self.seed)], self.choices[side]
        for ply, luck in enumerate(self.lucks):
            states[-1] = state = luck.given_to(states[-1])
            if ply < len(choices):
                states.append(state.play(state.moves()[choices[ply]]))
        return states


@dataclass(frozen=True)
class Difference:
    """Moves that both games allow, after which they differ. `str` tells it in full.

    Examples:
        >>> import ludemes
        >>> print(ludemes.contrast("seeds/yavalath.lud", "seeds/pentalath.lud"))
        The moves differ after A1:
          first:  player 2 can play swap
          second: player 2 cannot play swap
    """

    moves: tuple[str, ...]
    """By coordinates: "C3", "A1-B2", "pass", or "A1-B2 (dice 3 5)"."""
    aspect: str
    """What differs: "players", "pieces", "scores", "result", "mover" or "moves"."""
    first: str
    """What is so in the first game."""
    second: str
    """What is so in the second game."""
    _route: Route = field(repr=False)

    def replay(self, first: Game, second: Game) -> tuple[State, State]:
        """The two positions that differ, in the games that were contrasted."""
        return self._route.states(first, 0)[-1], self._route.states(second, 1)[-1]

    def __str__(self) -> str:
        when = f"after {', '.join(self.moves)}" if self.moves else "at the start"
        verb = "differs" if self.aspect in ("result", "mover") else "differ"
        return f"The {self.aspect} {verb} {when}:\n  first:  {self.first}\n  second: {self.second}"


def shown_roll(state: State, luck: Luck, choice: int | None = None) -> str:
    """The dice, if they matter to the moves here or to the chosen one."""
    dice, faces = setup_of(state).dice, luck.faces(state)
    other = state.with_dice([(face + 1) % len(die.faces) for die, face in zip(dice, faces, strict=True)])
    if other.moves() == state.moves() and (
        choice is None or other.play(other.moves()[choice]) == state.play(state.moves()[choice])
    ):
        return ""
    return f" (dice {' '.join(str(die.faces[face]) for die, face in zip(dice, faces, strict=True))})"
