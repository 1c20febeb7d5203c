"""`ludogen transfer`. It exits with 1 for a refusal, and 2 for bad input."""

from __future__ import annotations

import sys
from argparse import Namespace
from pathlib import Path

import ludemes
from evolve.errors import RunError
from evolve.saving import LUD_COMMENT, save_output
from ludemes.errors import abridged
from ludemes.transferring.transplant import Transplant, transplant
from ludogen.cli.games import read_tree
from ludogen.terminal.streams import complain, printable


def main(arguments: Namespace) -> int:
    if problem := _misuse(arguments):
        complain(f"ludogen transfer: {problem}")
        return 2
    try:
        donor = read_tree(arguments.donor, arguments)
        if arguments.list:
            _list(donor)
            return 0
        recipient = read_tree(arguments.recipient, arguments)
        done = transplant(donor, recipient, arguments.part, arguments.at, arguments.mode, arguments.seed)
    except ludemes.Refused as refused:
        complain(f"refused: {refused}")
        return 1
    except ludemes.LudemeError as error:
        complain(error)
        return 2
    if arguments.out is None:
        print(printable(str(done.child)) if sys.stdout.isatty() else done.child)
    else:
        try:
            save_output(arguments.out, str(done.child), LUD_COMMENT, arguments.force)
        except RunError as error:
            complain(error)
            return 2
        except OSError as error:
            complain(f"cannot write {arguments.out}: {error.strerror}")
            return 2
    unchanged = "; the game is as it was" if done.child == recipient else ""
    complain(_summary(done, arguments.mode) + unchanged)
    return 0


def _misuse(arguments: Namespace) -> str | None:
    if arguments.list:
        others = arguments.recipient, arguments.at, arguments.out, arguments.seed, arguments.mode != "replace"
        return "--list takes one game, and transfers nothing" if any(others) else None
    if arguments.part is None:
        return "give DONOR RECIPIENT PART, or --list DONOR"
    # The child is expanded, so even the recipient would lose its comments, defines, options and metadata.
    for role, file in (("recipient", arguments.recipient), ("donor", arguments.donor)):
        if arguments.out is not None and _same_file(arguments.out, file):
            return f"-o would overwrite the {role}, {file}: name a new file"
    return None


def _same_file(out: Path, file: str) -> bool:
    try:
        return out.samefile(file)
    except OSError:
        return False


def _list(game: ludemes.Tree) -> None:
    for each in ludemes.subtrees(game):
        print(f"{each.path:40}  {abridged(each.text)}")


def _summary(done: Transplant, mode: str) -> str:
    part, place = abridged(done.part.text), done.place
    if place.spot.value is None:
        return f"added {part} at {place.path}"
    if mode == "replace":
        return f"replaced {place.path} with {part}"
    return f"joined {part} to {place.path} with ({mode} ...)"
