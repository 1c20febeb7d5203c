"""`ludogen board`."""

from __future__ import annotations

import warnings
from argparse import Namespace

import ludemes
from engine import PlayError, State
from engine.board import Board, BoardError
from evolve.errors import RunError, naming
from evolve.saving import MARKUP_COMMENT, save_output
from ludogen.cli.games import read_tree
from ludogen.terminal.streams import complain


def main(arguments: Namespace) -> int:
    source: str = arguments.source
    is_expression = source.lstrip().startswith("(") and not source.lower().endswith(".lud")
    if misuse := _misuse(arguments, is_expression):
        complain(misuse)
        return 2
    try:
        picture = _expression(arguments) if is_expression else _game(arguments)
    except BoardError as error:
        # The board was built, so it is a flag that does not suit it.
        complain("\n".join(filter(None, [error.message, error.remedy])))
        return 2
    except (ludemes.LudemeError, PlayError) as error:
        return _fail(str(error) if is_expression else naming(source, error))
    if arguments.out is None:
        print(picture)
        return 0
    try:
        save_output(arguments.out, picture, MARKUP_COMMENT, arguments.force)
    except RunError as error:
        complain(error)
        return 2
    except OSError as error:
        return _fail(f"cannot write {arguments.out}: {error.strerror}")
    return 0


def _misuse(arguments: Namespace, is_expression: bool) -> str | None:
    if arguments.out is not None and arguments.out.suffix.lower() != ".svg":
        return f"the picture is SVG, and would be saved as {arguments.out}\nend the name with .svg"
    if arguments.direction and arguments.radials is None:
        return "--direction chooses among a site's radials\nname the site with --radials"
    if is_expression and (arguments.options or arguments.defines or arguments.ruleset is not None):
        return "--ruleset, --option and --defines apply to a .lud file\ndrop them, or name a file"
    return None


def _expression(arguments: Namespace) -> str:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        board = ludemes.load_board(arguments.source, use=arguments.use)
    for warning in caught:
        complain(f"warning: {warning.message}")
    return _draw(board, board, arguments)


def _game(arguments: Namespace) -> str:
    with ludemes.load(read_tree(arguments.source, arguments), defines=arguments.defines) as game:
        if arguments.use not in (None, game.board.kind):
            raise BoardError(f"{game.name} is played on {game.board.kind} sites", "drop --use")
        return _draw(game.start(), game.board, arguments)


def _draw(subject: Board | State, board: Board, arguments: Namespace) -> str:
    return subject.to_svg(
        labels=arguments.labels,
        indices=arguments.indices,
        radials=None if arguments.radials is None else _site(board, arguments.radials),
        direction=arguments.direction or "Adjacent",
    )


def _site(board: Board, name: str) -> int:
    numbers = {str(site): site for site in range(len(board))}
    site = numbers.get(name, board.site_at(name.upper()))
    if site is None:
        remedy = f"give a number from 0 to {len(board) - 1} or a label such as {board.label(0)}; see --labels"
        raise BoardError(f"there is no site {name}", remedy)
    return site


def _fail(message: str) -> int:
    complain(message)
    return 1
