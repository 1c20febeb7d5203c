"""The commands and their arguments."""

from __future__ import annotations

import argparse
import re
from pathlib import Path
from typing import NoReturn


class ShowVersion(argparse.Action):
    """Like argparse's own, but looks the version up only when asked."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"ludogen {version('ludogen')}")
        parser.exit()


class Parser(argparse.ArgumentParser):
    """Suggests the command or choice that was meant."""

    def error(self, message: str) -> NoReturn:
        if found := re.search(r"invalid choice: '(.*)' \(choose from (.*)\)", message):
            from ludemes.errors import did_you_mean

            if guess := did_you_mean(found[1], re.findall(r"[\w-]+", found[2])):
                message = f"{message[: found.end(1) + 1]}: {guess}"
        super().error(message)


def _path(argument: str) -> Path:
    """Finds at once what would stop any command from even looking at it."""
    path = Path(argument)
    try:
        path.exists()
    except OSError as error:
        raise argparse.ArgumentTypeError(f"{argument}: {error.strerror}") from None
    return path


def build_parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="ludogen",
        description="Invents board games by evolving Ludii descriptions.",
        epilog="Start with: ludogen init my-games",
    )
    parser.add_argument("--version", action=ShowVersion, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")

    init = command("init", "start a folder with a commented config and copies of the seed games")
    init.add_argument(
        "folder", type=_path, metavar="DIR", help="it is made if need be; nothing is overwritten"
    )

    evolve = command("evolve", "breed and playtest new games from seed games")
    evolve.add_argument("config", type=_path, metavar="CONFIG", help="a TOML file that describes the run")
    evolve.add_argument("--out", type=_path, metavar="DIR", help="default: a new folder beside the config")
    evolve.add_argument("--resume", action="store_true", help="go on with the run in --out, or extend it")
    evolve.add_argument("--seed", type=int, metavar="N", help="the random seed, which fixes the results")
    evolve.add_argument("--workers", type=int, metavar="N", help="playtest processes; default: one a core")
    evolve.add_argument("--scheduler", metavar="ADDRESS", help="send the work to this Dask scheduler")
    _add_settings(evolve)

    report = command("report", "write a run's report.html again, even while the run is going")
    report.add_argument("folder", type=_path, metavar="DIR", help="the output folder of a run")

    _add_reconstruct(command("reconstruct", "complete a game that has holes, from evidence and other games"))
    _add_games(command("check", "check that games compile and play"))
    _add_games(command("explain", "print the rules of games in English"))
    _add_play(command("play", "play a game in the browser or the terminal"))

    measure = command("measure", "playtest games and report their fitness")
    _add_games(measure)
    measure.add_argument("--json", action="store_true", help="print a JSON list, with an object a file")
    measure.add_argument("--seed", type=int, default=0, metavar="N", help="the random seed; default: 0")
    measure.add_argument("--config", type=_path, help="judge as this run config does")
    _add_settings(measure)
    _add_transfer(command("transfer", "put a part of one game into another, and repair the result"))
    _add_contrast(command("contrast", "find moves after which two games differ"))
    _add_match(command("match", "play two agents against each other, with seats alternated"))
    _add_drawing(command("board", "draw a board, or a game's start position, as SVG"))
    _add_show(command("show", "print a game's board, rules and metrics"))
    _add_fmt(command("fmt", "format .lud and .def files in place, keeping their comments"))
    _add_diff(command("diff", "list the ludemes in which two games differ"))
    _add_pair(command("distance", "count and list the edits that turn one game into another"))
    _add_atlas(command("atlas", "map how the games of a library or a run are related"))

    grammar = command("grammar", "print the grammar, or explain one ludeme or kind")
    grammar.add_argument("name", nargs="*", metavar="NAME", help='such as "is Line", "sites" or "Region"')
    grammar.add_argument("--markdown", action="store_true", help="print the whole reference as Markdown")
    return parser


def _add_reconstruct(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exits with 0 if a playable completion is found, 1 if none is, and 2 for bad input."
    parser.add_argument("file", type=_path, metavar="PARTIAL", help="a .lud file with [#], [a | b] or [3..5]")
    parser.add_argument(
        "--evidence", type=_path, metavar="FILE", help="default: PARTIAL.evidence.toml, if any"
    )
    parser.add_argument(
        "--library", type=_path, metavar="DIR", help="games to borrow from; default: the seeds"
    )
    parser.add_argument("--out", type=_path, metavar="DIR", help="default: a new folder beside PARTIAL")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the random seed; default: 0")
    parser.add_argument("--budget", type=int, metavar="N", help="completions to playtest; default: 120")
    parser.add_argument("--enough", type=int, metavar="N", help="stop once this many are playable")
    parser.add_argument("--workers", type=int, metavar="N", help="playtest processes; default: one a core")
    _add_reading(parser)


def _add_play(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a Ludii game description (.lud)")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("-o", "--out", type=_path, metavar="FILE", help="only save the page, as one HTML file")
    where.add_argument("--terminal", action="store_true", help="play here, by typing coordinates")
    _add_force(parser)
    parser.add_argument(
        "--players",
        metavar="A,B",
        help="who takes each seat: person, random, beginner, casual, strong or expert; default: person,casual",
    )
    parser.add_argument("--seed", type=int, metavar="N", help="fixes the dice and the AI; default: a new one")
    _add_reading(parser)


def _add_transfer(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exits with 0 on success, 1 if the transfer is refused, and 2 for bad input."
    parser.add_argument("donor", metavar="DONOR", help="the game (.lud) that the part comes from")
    parser.add_argument("recipient", nargs="?", metavar="RECIPIENT", help="the game that it goes into")
    parser.add_argument(
        "part",
        nargs="?",
        metavar="PART",
        help='a name, path or text: "end", "end/if[2]", "(is Line 3)"',
    )
    parser.add_argument("--list", action="store_true", help="only list the donor's subtrees and their paths")
    parser.add_argument("--at", metavar="PLACE", help="a subtree of the recipient; default: the most alike")
    parser.add_argument(
        "--mode",
        choices=["replace", "add", "and", "or"],
        default="replace",
        help="replace what is there (the default), add beside it, or join to it",
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="settles any choice; default: 0")
    parser.add_argument("-o", "--out", type=_path, metavar="FILE", help="default: standard output")
    _add_force(parser)
    _add_reading(parser)


def _add_contrast(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exits with 0 if no difference is found, 1 if one is, and 2 for bad input."
    parser.add_argument("first", metavar="FIRST", help="a Ludii game description (.lud)")
    parser.add_argument("second", metavar="SECOND", help="another")
    parser.add_argument("--budget", type=int, metavar="N", help="positions to compare; default: 10000")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the random seed; default: 0")
    _add_reading(parser)


def _add_show(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="GAME", help="a Ludii game description (.lud)")
    parser.add_argument(
        "--no-measure", action="store_true", help="skip the playtest; a run's recorded metrics still show"
    )
    _add_reading(parser)


def _add_fmt(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exits with 0 on success, 1 if --check finds a file to format, and 2 for a bad file."
    parser.add_argument("files", nargs="+", metavar="FILE", help="a game (.lud) or defines (.def)")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--check", action="store_true", help="only name the files that would change")
    instead.add_argument("--stdout", action="store_true", help="print the result, and change no file")


def _add_diff(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exits with 0 if the trees are the same, 1 if they differ, and 2 for bad input."
    _add_pair(parser)


def _add_pair(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", metavar="A", help="a Ludii game description (.lud)")
    parser.add_argument("second", metavar="B", help="another")
    _add_reading(parser)


def _add_atlas(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=_path, metavar="DIR", help="a folder of .lud files, or that of a run")
    parser.add_argument(
        "--out", type=_path, metavar="DIR", help="nothing is overwritten; default: atlas-001, atlas-002, ..."
    )
    _add_defines(parser)


def _add_match(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="GAME", help="a Ludii game description (.lud) for two players")
    parser.add_argument(
        "first",
        metavar="A",
        help="random, uct:N, uct-plain:N, alphabeta:N, alphabeta-untuned:N or patterns:N",
    )
    parser.add_argument("second", metavar="B", help="likewise; N is the iterations or nodes a move")
    parser.add_argument("--games", type=int, default=100, metavar="N", help="an even number; default: 100")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the random seed; default: 0")
    _add_reading(parser)


def _add_drawing(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="BOARD", help='an expression such as "(hex 5)", or a .lud file')
    parser.add_argument("-o", "--out", type=_path, metavar="FILE", help="default: standard output")
    _add_force(parser)
    parser.add_argument(
        "--use", choices=["Cell", "Vertex", "Edge"], help="the sites to play an expression on"
    )
    parser.add_argument("--labels", action="store_true", help="write each site's label, such as A1")
    parser.add_argument("--indices", action="store_true", help="write each site's number")
    parser.add_argument("--radials", metavar="SITE", help="show the radials of a site, by label or number")
    parser.add_argument("--direction", metavar="WAY", help="such as Diagonal or NE; default: Adjacent")
    _add_reading(parser)


def _add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="let -o replace a file of your own")


def _add_games(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a Ludii game description (.lud)")
    _add_reading(parser)


def _add_defines(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--defines",
        action="append",
        default=[],
        metavar="PATH",
        help="a folder of .def files, or a Ludii.jar; may be repeated",
    )


def _add_reading(parser: argparse.ArgumentParser) -> None:
    _add_defines(parser)
    parser.add_argument(
        "--option",
        action="append",
        default=[],
        dest="options",
        metavar="OPTION",
        help='a game option, such as "Board Size/7x7"; may be repeated',
    )
    parser.add_argument("--ruleset", metavar="NAME", help="one of the file's rulesets; --option overrides it")


def _add_settings(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        dest="settings",
        metavar="KEY=VALUE",
        help="change a config value, such as playtest.games=64; may be repeated",
    )
