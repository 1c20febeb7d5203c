"""`ludogen board`."""

from __future__ import annotations

import warnings
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ludogen.cli import flags
from ludogen.cli.errors import writing
from ludogen.terminal.streams import complain

if TYPE_CHECKING:
    from engine import Board, State


@click.command(cls=flags.Command)
@click.argument("source", type=flags.FILE, metavar="BOARD", help='Such as "(hex 5)", or a .lud file.')
@flags.out_file
@flags.force
@click.option(
    "--use", type=flags.OneOf(["Cell", "Vertex", "Edge"]), help="The sites to play an expression on."
)
@click.option("--labels", is_flag=True, help="Write each site's label, such as A1.")
@click.option("--indices", is_flag=True, help="Write each site's number.")
@click.option("--radials", metavar="SITE", help="Show the radials of a site, by label or number.")
@click.option("--direction", metavar="WAY", help="Such as Diagonal or NE; by default, Adjacent.")
@flags.reader
def board(
    source: str,
    out: Path | None,
    force: bool,
    use: str | None,
    labels: bool,
    indices: bool,
    radials: str | None,
    direction: str | None,
    reader: flags.GameReader,
) -> None:
    """Draw a board, or a game's start position, as SVG."""
    from engine.board import BoardError
    from evolve.saving import MARKUP_COMMENT, save_output

    def draw(subject: Board | State, board: Board) -> str:
        site = None if radials is None else _site(board, radials)
        try:
            return subject.to_svg(
                labels=labels, indices=indices, radials=site, direction=direction or "Adjacent"
            )
        except BoardError as error:
            raise click.UsageError("\n".join(filter(None, [error.message, error.remedy]))) from None

    if out is not None and out.suffix.lower() != ".svg":
        raise click.UsageError(f"the picture is SVG, and would be saved as {out}\nend the name with .svg")
    if direction and radials is None:
        raise click.UsageError("--direction chooses among a site's radials\nname the site with --radials")
    if source.lstrip().startswith("(") and not source.lower().endswith(".lud"):
        bare = _from_expression(source, use, reader)
        picture = draw(bare, bare)
    else:
        with reader.load(source) as (_, game):
            if use not in (None, game.board.kind):
                raise click.UsageError(f"{game.name} is played on {game.board.kind} sites\ndrop --use")
            picture = draw(game.start(), game.board)
    if out is None:
        print(picture)
    else:
        with writing(out):
            save_output(out, picture, MARKUP_COMMENT, force)


def _from_expression(text: str, use: str | None, reader: flags.GameReader) -> Board:
    import ludemes

    if reader.options or reader.defines or reader.ruleset is not None:
        raise click.UsageError(
            "--ruleset, --option and --defines apply to a .lud file\ndrop them, or name a file"
        )
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        try:
            board = ludemes.load_board(text, use=use)
        except ludemes.LudemeError as error:
            raise click.ClickException(str(error)) from None
    for warning in caught:
        complain(f"warning: {warning.message}")
    return board


def _site(board: Board, name: str) -> int:
    numbers = {str(site): site for site in range(len(board))}
    site = numbers.get(name, board.site_at(name.upper()))
    if site is None:
        remedy = f"give a number from 0 to {len(board) - 1} or a label such as {board.label(0)}; see --labels"
        raise click.UsageError(f"there is no site {name}\n{remedy}")
    return site
