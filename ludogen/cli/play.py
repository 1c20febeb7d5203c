"""`ludogen play`."""

from __future__ import annotations

import os
import secrets
import sys
import tempfile
import webbrowser
from argparse import Namespace
from pathlib import Path

import ludemes
from engine import Game, PlayError
from engine.errors import LudogenError
from evolve.errors import RunError, naming
from evolve.saving import MARKUP_COMMENT, save_output
from ludemes.rules import GameRules, bound_parts
from ludogen.cli.games import read_tree
from ludogen.player.english import ending_in_words
from ludogen.player.page import page
from ludogen.player.payloads import refuse_match
from ludogen.player.strengths import PERSON, STRENGTHS, USUAL
from ludogen.terminal.play import TerminalPlay
from ludogen.terminal.streams import complain


class _CannotWrite(LudogenError):
    """Unlike a wrong flag, it is no fault of the command line."""


def main(arguments: Namespace) -> int:
    try:
        if arguments.out is not None and arguments.out.suffix.lower() not in (".html", ".htm"):
            raise RunError(
                f"the page is HTML, and would be saved as {arguments.out}\nend the name with .html"
            )
        tree = read_tree(arguments.file, arguments)
        with ludemes.load(tree, defines=arguments.defines) as game:
            (_in_terminal if arguments.terminal else _in_page)(game, tree, arguments)
    except (ludemes.LudemeError, PlayError) as error:
        complain(naming(arguments.file, error))
        return 1
    except RunError as error:
        complain(error)
        return 2
    except _CannotWrite as error:
        complain(error)
        return 1
    return 0


def _players(game: Game, given: str | None) -> list[str]:
    if given is None:
        return [PERSON] + [USUAL] * (game.players - 1)
    players, known = [name.strip().lower() for name in given.split(",")], [PERSON, *STRENGTHS]
    if unknown := [name for name in players if name not in known]:
        raise RunError(f'--players has "{unknown[0]}"\neach must be one of: {", ".join(known)}')
    if len(players) != game.players:
        example = ",".join(_players(game, None))
        raise RunError(f"--players names {len(players)}, and the game is for {game.players}\ntry {example}")
    return players


def _in_terminal(game: Game, tree: ludemes.Tree, arguments: Namespace) -> None:
    rules = bound_parts(tree, arguments.defines)[0]

    def ending(rule: str) -> str:
        return ending_in_words(rules, rule) if isinstance(rules, GameRules) else "The match is over."

    seed = secrets.randbits(32) if arguments.seed is None else arguments.seed
    explanation = str(ludemes.explain(tree, defines=arguments.defines))
    TerminalPlay(game, _players(game, arguments.players), seed, explanation, ending).run()


def _in_page(game: Game, tree: ludemes.Tree, arguments: Namespace) -> None:
    refuse_match(game)
    rules = bound_parts(tree, arguments.defines)[0]
    assert isinstance(rules, GameRules)
    text = page(game, rules, _players(game, arguments.players), arguments.seed)
    file = arguments.out
    try:
        file = file or Path(tempfile.mkdtemp(prefix="ludogen-")) / f"{Path(arguments.file).stem}.html"
        save_output(file, text, MARKUP_COMMENT, arguments.force)
    except OSError as error:
        raise _CannotWrite(f"cannot write {file or 'a temporary file'}: {error.strerror}") from None
    if arguments.out is not None:
        print(f"Saved {file}")
    elif _open_in_browser(file):
        print(f"Opened {file}")
    else:
        print(f"No browser opened. The page is {file}\nOpen it in one, or play here with --terminal.")


def _open_in_browser(file: Path) -> bool:
    """Without a display, `webbrowser` would fall back on a text browser, which cannot run the game."""
    wanted = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    try:
        return wanted and webbrowser.open(file.as_uri())
    except webbrowser.Error:
        return False
