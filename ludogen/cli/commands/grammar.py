"""`ludogen grammar`."""

from __future__ import annotations

import click

from ludogen.cli import flags


@click.command(cls=flags.Command)
@click.argument("name", nargs=-1, help='Such as "is Line", "sites" or "Region".')
@click.option("--markdown", is_flag=True, help="Print the whole reference as Markdown.")
def grammar(name: tuple[str, ...], markdown: bool) -> None:
    """Print the grammar, or explain one ludeme or kind."""
    from ludemes import LudemeError
    from ludemes.catalogue import Reference, library

    if name and markdown:
        raise click.UsageError("--markdown prints the whole reference: leave out the name")
    reference = Reference(library())
    if not name:
        print(reference.page() if markdown else reference.grammar())
        return
    try:
        print(reference.look_up(" ".join(name)))
    except LudemeError as error:
        raise click.ClickException(str(error)) from None
