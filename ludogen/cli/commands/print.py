"""`ludogen print`."""

from __future__ import annotations

from pathlib import Path

import click

from ludogen.cli import flags
from ludogen.cli.errors import writing
from ludogen.terminal.streams import say


@click.command("print", cls=flags.Command)
@flags.game
@click.option("-o", "--out", type=flags.PATH, metavar="FILE", help="The PDF; by default NAME.pdf.")
@flags.force
@click.option(
    "--cell",
    type=click.IntRange(5, 100),
    metavar="MM",
    help="How far apart the sites are. By default, as far as one page allows.",
)
@click.option(
    "--paper", type=flags.OneOf(["a4", "letter"], case_sensitive=False), default="a4", help="Its size."
)
@flags.reader
def print_and_play(
    file: str, out: Path | None, force: bool, cell: int | None, paper: str, reader: flags.GameReader
) -> None:
    """Write a PDF with a game's illustrated rules, its board at true size, and pieces to cut out."""
    import ludemes
    from evolve.run.seeds import single_game
    from evolve.saving import PDF_COMMENT, save_output
    from ludogen.sharing.pdf import pdf_of, require_typst
    from ludogen.sharing.sheet import sheet_of

    out = out or Path(f"{Path(file).stem}.pdf")
    flags.require_suffix(out, "the sheet is a PDF", ".pdf")
    require_typst()
    with reader.load(file) as (tree, game):
        rules = single_game(tree, "printed")
        sheet = sheet_of(game, rules, cell)
        document = pdf_of(ludemes.explain(rules), sheet, paper)
    with writing(out):
        save_output(out, document, PDF_COMMENT, force)
    say(f"Saved {out}. Print it at 100%, and not fitted to the page. {sheet.also_needed}".rstrip())
