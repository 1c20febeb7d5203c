"""Playing by typing coordinates."""

from __future__ import annotations

import re
import secrets
import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from textwrap import fill

from engine import Game, Move, PlayError, State
from engine.agents import Chooser
from engine.python_series import choice_of
from engine.text.board import text_board, text_maps
from engine.text.labels import Labels
from ludemes.catalogue import Ludeme
from ludemes.commentary import Ending, endings_of
from ludemes.rules import GameRules
from ludogen.player.english import end_in_words
from ludogen.player.strengths import PERSON
from ludogen.terminal.streams import say

HELP = """\
Type a move by its sites, such as C3 or A2-A4. Where only one move ends on a site, that site is enough.
  moves   list the legal moves      pass, swap   where they are legal
  undo    take back your last move  new          start again
  board   show the board            map          show the sites' names
  rules   show the rules            quit         stop"""
_MOST_LISTED = 12


class TerminalPlay:
    """`players` gives "person" or the name of an agent for each starting seat. Without a seed, it draws one."""

    def __init__(
        self,
        game: Game,
        rules: Ludeme,
        english: str,
        players: Sequence[str],
        agents: Mapping[str, Chooser],
        seed: int | None,
    ) -> None:
        self._game, self._rules, self._english, self._players = game, rules, english, players
        self._seed = secrets.randbits(32) if seed is None else seed
        self._agents = agents
        self._line = [game.start(self._seed)]

    def run(self) -> None:
        """Until the player stops, or a game between AIs ends."""
        say(f"{self._game.name}. Type help for the commands, or rules for the rules.")
        try:
            while True:
                state = self._line[-1]
                if not state.over and self._player(state) != PERSON:
                    self._think(state)
                    continue
                self._show(labels := Labels(state))
                if PERSON not in self._players:
                    return
                self._ask(labels)
        except EOFError:
            say("Stopped." if self._line[-1].over else "Stopped before the end of the game.")

    def _player(self, state: State) -> str:
        return self._players[state.seat - 1]

    def _think(self, state: State) -> None:
        move, labels = choice_of(self._agents[self._player(state)], state, self._seed), Labels(state)
        self._line.append(after := state.play(move))
        roll = f" rolls {labels.dice()} and" if labels.is_rolled else ""
        is_sealed = after.plies == state.plies and not after.over
        say(
            f"Player {state.mover}{roll} "
            + ("chooses in secret." if is_sealed else f"plays {labels.name(move)}.")
        )

    def _show(self, labels: Labels) -> None:
        state = labels.state
        say("\n" + text_board(labels))
        if any(state.scores):
            say("Scores: " + ", ".join(f"player {n} has {score}" for n, score in enumerate(state.scores, 1)))
        if state.ending is not None:
            say(end_in_words(state, self._ending(state.ending)))
        elif labels.setup.dice:
            say(f"Dice: {labels.dice()}")

    def _ending(self, ending: str) -> Ending:
        return (
            endings_of(self._rules, [ending])[0]
            if isinstance(self._rules, GameRules)
            else Ending("the match is over")
        )

    def _ask(self, labels: Labels) -> None:
        """Until the position changes."""
        state, moves = labels.state, defaultdict(list)
        for move in state.moves():
            moves[labels.name(move)].append(move)
        answers = {
            "help": HELP,
            "rules": self._english,
            "moves": fill(f"Moves: {' '.join(moves) or 'none'}", 100, break_on_hyphens=False),
        }
        if 0 < len(moves) <= _MOST_LISTED:
            say(answers["moves"])
        while True:
            typed = _read("Type undo, new or quit> " if state.over else f"Player {state.mover}> ")
            if typed in answers or typed == "?":
                say(answers.get(typed, HELP))
            elif typed in ("board", "map"):
                say(text_board(labels) if typed == "board" else text_maps(labels))
            elif typed and self._obey(typed, labels, moves):
                return

    def _obey(self, typed: str, labels: Labels, moves: dict[str, list[Move]]) -> bool:
        if typed == "undo":
            return self._undo()
        if typed == "new":
            self._seed += 1
            self._line = [self._game.start(self._seed)]
            return True
        names = [name for name in moves if _bare(name) == _bare(typed)]
        names = names or [name for name in moves if _bare(name.split("-")[-1]) == _bare(typed)]
        if len(names) != 1:
            say(_complaint(typed, labels, list(moves)))
            return False
        try:
            after = _choose(labels, moves[names[0]])
        except PlayError as error:
            say(f"That move cannot be made: {error}.")
            return False
        self._line += [after] if after else []
        return after is not None

    def _undo(self) -> bool:
        turns = [at for at, state in enumerate(self._line[:-1]) if self._player(state) == PERSON]
        decisions = [at for at in turns if len(self._line[at].moves()) > 1] or turns
        if decisions:
            del self._line[decisions[-1] + 1 :]
        else:
            say("You have no move to take back.")
        return bool(decisions)


def _choose(labels: Labels, moves: Sequence[Move]) -> State | None:
    """Asks which is meant, by what sets each apart, if the moves lead to different positions."""
    outcomes = list(dict.fromkeys(map(labels.state.play, moves)))
    if len(outcomes) == 1:
        return outcomes[0]
    effects = [labels.effects(Labels(outcome)) for outcome in outcomes]
    for number, own in enumerate(effects, 1):
        telling = [effect for effect in own if not all(effect in other for other in effects)]
        say(f"  {number}: {'; '.join(telling) or f'choice {number}'}")
    numbered = {str(number): outcome for number, outcome in enumerate(outcomes, 1)}
    while (typed := _read("Which? ")) and typed not in numbered:
        say(f"Type a number from 1 to {len(outcomes)}, or nothing to choose another move.")
    return numbered.get(typed)


def _complaint(typed: str, labels: Labels, legal: Sequence[str]) -> str:
    if not legal:
        return "The game is over."
    if typed in ("pass", "swap"):
        return f"You cannot {typed} now. Type moves for the legal moves."
    sites = {name.lower() for name in labels.names.values()}
    parts = re.findall(r"[a-z]*\d+|[^\s,>-]+", typed) or [typed]
    if unknown := [part for part in parts if part not in sites]:
        return f'"{unknown[0]}" is neither a site nor a command. Type map for the sites, or help.'
    if near := [name for name in legal if parts[0] in name.lower().split("-")]:
        fault = "is not a legal move" if len(parts) > 1 else "is not enough"
        return f"{typed.upper()} {fault}. With {parts[0].upper()} you can play: {' '.join(near)}"
    return f"{typed.upper()} is not a legal move. Type moves for those that are."


def _bare(name: str) -> str:
    """Separators do not matter, except between two numbers."""
    return re.sub(r"(?<!\d)-|-(?!\d)", "", re.sub(r"[\s,>-]+", "-", name.lower()))


def _read(prompt: str) -> str:
    try:
        if sys.stdin is None:
            raise EOFError
        typed = input(prompt).strip().lower()
    except EOFError:
        print()
        raise
    except UnicodeDecodeError:
        return "?"
    if typed in ("quit", "exit"):
        raise EOFError
    return typed
