"""`ludogen transfer`."""

from __future__ import annotations

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ludogen.cli import flags
from ludogen.cli.errors import writing
from ludogen.terminal.streams import complain, printable

if TYPE_CHECKING:
    from ludemes.transferring import Mode


# A part may be a negative number, which Click would take for a flag.
@click.command(cls=flags.Question, context_settings={"ignore_unknown_options": True})
@click.argument("donor", type=flags.FILE, help="The game (.lud) that the part comes from.")
@click.argument("recipient", type=flags.FILE, required=False, help="The game that it goes into.")
@click.argument("part", required=False, help='A name, path or text: "end", "end/if[2]", "(is Line 3)".')
@click.option("--list", "only_list", is_flag=True, help="Only list the donor's subtrees and their paths.")
@click.option("--at", metavar="PLACE", help="A subtree of the recipient; by default, the most alike.")
@click.option(
    "--mode",
    type=flags.OneOf(["replace", "add", "and", "or"]),
    default="replace",
    help="Replace what is there, add beside it, or join to it.",
)
@flags.seed
@flags.out_file
@flags.force
@flags.reader
def transfer(
    donor: str,
    recipient: str | None,
    part: str | None,
    only_list: bool,
    at: str | None,
    mode: Mode,
    seed: int,
    out: Path | None,
    force: bool,
    reader: flags.GameReader,
) -> int:
    """Put a part of one game into another, and repair the result.

    Exits with 0 on success, 1 if the transfer is refused, and 2 for bad input.
    """
    import ludemes
    from evolve.saving import LUD_COMMENT, save_output
    from ludemes.errors import abridged
    from ludemes.transferring import transfer_in_detail

    if only_list:
        if any((recipient, at, out, seed, mode != "replace")):
            raise click.UsageError("--list takes one game, and transfers nothing")
        for each in ludemes.subtrees(reader.read(donor)):
            print(f"{each.path:40}  {abridged(each.text)}")
        return 0
    if recipient is None or part is None:
        raise click.UsageError("give DONOR RECIPIENT PART, or --list DONOR")
    # The child is expanded, so even the recipient would lose its comments, defines, options and metadata.
    for role, file in (("recipient", recipient), ("donor", donor)):
        with suppress(OSError):
            if out is not None and out.samefile(file):
                raise click.UsageError(f"-o would overwrite the {role}, {file}: name a new file")
    source, target = reader.read(donor), reader.read(recipient)
    try:
        done = transfer_in_detail(source, target, part, at, mode, seed)
    except ludemes.Refused as refused:
        complain(f"refused: {refused}")
        return 1
    if out is None:
        print(printable(str(done.child)) if sys.stdout.isatty() else done.child)
    else:
        with writing(out):
            save_output(out, str(done.child), LUD_COMMENT, force)

    text, place = abridged(done.part.text), done.place
    if place.point.value is None:
        summary = f"added {text} at {place.path}"
    elif mode == "replace":
        summary = f"replaced {place.path} with {text}"
    else:
        summary = f"joined {text} to {place.path} with ({mode} ...)"
    complain(summary + "; the game is as it was" * (done.child == target))
    return 0
