"""What commands are declared with: their two kinds, the types of their arguments, and the flags that they share."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from itertools import pairwise, takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from ludogen.cli.errors import using_game

if TYPE_CHECKING:
    from engine import Game
    from ludemes import Tree
    from ludemes.rules import GameRules


class Command(click.Command):
    def get_help_option_names(self, ctx: click.Context) -> list[str]:
        return ["-h", "--help"]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Refuses `--out --resume`, in which Click would take the second flag for a folder."""
        options = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        takes_value = {name: not option.is_flag for option in options for name in option.opts}
        for word, following in pairwise(takewhile(lambda word: word != "--", args)):
            if (
                takes_value.get(word)
                and following.partition("=")[0] in takes_value
                and not ctx.resilient_parsing
            ):
                ctx.fail(f"Option '{word}' requires an argument.")
        return super().parse_args(ctx, args)


class Question(Command):
    """A command for which exit code 1 is an answer, as it is for Unix's `diff`. All its errors give 2."""


class OneOf(click.Choice[str]):
    """Suggests the choice that was meant."""

    def get_invalid_choice_message(self, value: Any, ctx: click.Context | None) -> str:
        from ludemes.errors import did_you_mean

        guess = did_you_mean(value, self.choices)
        return f"{value!r}: {guess}" if guess else super().get_invalid_choice_message(value, ctx)


class _Reachable(click.Path):
    """Finds at once what would stop any command from even looking at a path."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        try:
            Path(value).exists()
        except OSError as error:
            self.fail(f"{value}: {error.strerror}", param, ctx)
        return Path(value)


PATH = _Reachable()
FILE = click.Path(readable=False)
"""A path as it was typed. The shell completes it, and the code that reads it says what is wrong with it."""

GAME_HELP = "A Ludii game description (.lud)."
game = click.argument("file", type=FILE, metavar="GAME", help=GAME_HELP)
games = click.argument("files", type=FILE, metavar="FILE...", nargs=-1, required=True, help=GAME_HELP)
seed = click.option("--seed", default=0, metavar="N", help="The random seed.")
workers = click.option(
    "--workers", type=click.IntRange(1, 1024), metavar="N", help="Playtest processes; by default, one a core."
)
force = click.option("--force", is_flag=True, help="Let -o replace a file of your own.")
out_file = click.option("-o", "--out", type=PATH, metavar="FILE", help="Save it here, and do not show it.")
settings = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change a config value, such as playtest.games=64; may be repeated.",
)
defines = click.option(
    "--defines", type=FILE, multiple=True, help="A folder of .def files, or a Ludii.jar; may be repeated."
)


def judging(command: Callable[..., int | None]) -> Callable[..., int | None]:
    return click.option("--config", type=PATH, help="Judge as this run config does.")(settings(command))


def require_suffix(out: Path, what: str, *suffixes: str) -> None:
    if out.suffix.lower() not in suffixes:
        raise click.UsageError(f"{what}, and would be saved as {out}\nend the name with {suffixes[0]}")


def path_argument(path: str | Path) -> str:
    """A path that is not taken for a flag."""
    return f"./{path}" if str(path).startswith("-") else str(path)


class GameReader(NamedTuple):
    """Reads game files as `--option`, `--ruleset` and `--defines` ask."""

    options: tuple[str, ...]
    ruleset: str | None
    defines: tuple[str | Path, ...]

    def read(self, file: str) -> Tree:
        import ludemes

        return ludemes.read(file, self.options, self.ruleset, self.defines)

    def read_for_two(self, file: str, purpose: str) -> tuple[Tree, GameRules]:
        """A single game for two players, which compiles. `purpose` completes "it cannot be ..."."""
        from evolve.run.seeds import single_game

        with self.load(file) as (tree, game):
            rules = single_game(tree, purpose)
            if game.players != 2:
                raise click.ClickException(
                    f"{file} cannot be {purpose}: playtests need 2 players, and it has {game.players}"
                )
        return tree, rules

    def with_defines_of(self, config: Path | None) -> GameReader:
        from evolve.config import load_defines

        return self._replace(defines=(*self.defines, *load_defines(config))) if config else self

    def arguments(self, file: str) -> list[str]:
        """The words that make another command read the file in this way."""
        given = {
            "--option": self.options,
            "--ruleset": filter(None, [self.ruleset]),
            "--defines": self.defines,
        }
        words = [str(word) for flag, values in given.items() for value in values for word in (flag, value)]
        return [path_argument(file), *words]

    @contextmanager
    def load(self, file: str) -> Iterator[tuple[Tree, Game]]:
        """A fault in the block is reported as this file's too."""
        import ludemes

        with using_game(file), ludemes.load(tree := self.read(file), defines=self.defines) as loaded:
            yield tree, loaded


def reader(command: Callable[..., int | None]) -> Callable[..., int | None]:
    """Gives a command the three flags of a `GameReader`, as its one argument `reader`."""

    @defines
    @click.option("--option", "options", multiple=True, help='Such as "Board Size/7x7"; may be repeated.')
    @click.option("--ruleset", metavar="NAME", help="One of the file's rulesets; --option overrides it.")
    @wraps(command)
    def with_reader(
        options: tuple[str, ...], ruleset: str | None, defines: tuple[str, ...], **others: object
    ) -> int | None:
        return command(reader=GameReader(options, ruleset, defines), **others)

    return with_reader
