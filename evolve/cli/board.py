"""`ludogen board`."""

from __future__ import annotations

import sys
from argparse import Namespace

import ludemes
from engine import PlayError, State
from engine.board import Board, BoardError
from evolve.cli.games import read_tree
from evolve.errors import naming


def main(arguments: Namespace) -> int:
    source: str = arguments.source
    is_expression = source.lstrip().startswith("(") and not source.endswith(".lud")
    try:
        if arguments.out is not None and arguments.out.suffix.lower() != ".svg":
            raise BoardError(
                f"the picture is SVG, and would be saved as {arguments.out}", "end the name with .svg"
            )
        if arguments.direction and arguments.radials is None:
            raise BoardError("--direction chooses among a site's radials", "name the site with --radials")
        picture = _expression(arguments) if is_expression else _game(arguments)
    except BoardError as error:
        return _fail("\n".join(filter(None, [error.message, error.remedy])))
    except (ludemes.LudemeError, PlayError) as error:
        return _fail(str(error) if is_expression else naming(source, error))
    if arguments.out is None:
        # The document has no declaration, so it must be UTF-8 whatever the terminal's encoding.
        print(picture.encode("ascii", "xmlcharrefreplace").decode())
        return 0
    try:
        arguments.out.write_text(picture + "\n", encoding="utf-8")
    except OSError as error:
        return _fail(f"cannot write {arguments.out}: {error.strerror}")
    return 0


def _expression(arguments: Namespace) -> str:
    if arguments.options or arguments.defines or arguments.ruleset is not None:
        raise BoardError(
            "--ruleset, --option and --defines apply to a .lud file", "drop them, or name a file"
        )
    board = ludemes.load_board(arguments.source, use=arguments.use)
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
    print(message, file=sys.stderr)
    return 1
