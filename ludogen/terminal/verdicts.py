"""A playtest as it looks in the terminal: its progress, its figures and its flaws."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from textwrap import fill

from rich import box
from rich.console import Console
from rich.table import Table

from engine import Game
from evolve.judge.verdict import Flaw, Verdict
from evolve.run.measuring import Measuring
from ludemes import Tree
from ludogen.terminal.activity import activity
from ludogen.terminal.replay import move_names
from ludogen.terminal.streams import command_line, printable

_WIDTH, _INDENT = 100, " " * 4
_MOST_PLIES = 60
"""A game that stalls would fill the screen."""
_RANKED_METRICS = ("balance", "drawishness", "duration", "branching", "strategic_depth")
_SEATS = ("either seat", "the first seat", "the second seat")


@contextmanager
def playtest_in_view(file: str, hidden: bool = False) -> Iterator[Callable[[str, int], None]]:
    with activity(Path(file).name, hidden) as show:
        yield lambda doing, games: show(f"{doing}, {games} games played")


@contextmanager
def playtests_in_view(
    games: Mapping[str, Tree], measuring: Measuring, workers: int, hidden: bool
) -> Iterator[Callable[[str], Verdict]]:
    """Gives a function that waits for a file's verdict. It must be called for each, in order."""

    def here(file: str) -> Verdict:
        with playtest_in_view(file, hidden) as progress:
            return measuring.verdict(games[file], progress)

    def elsewhere(file: str) -> Verdict:
        with activity(Path(file).name, hidden) as show:
            show(f"game {list(games).index(file) + 1} of {len(games)}, on {workers} workers")
            return next(verdicts)

    if (workers := min(workers, len(games))) <= 1:
        yield here
    else:
        with measuring.verdicts(list(games.values()), workers) as verdicts:
            yield elsewhere


def ranking(verdicts: Mapping[str, Verdict], own_metrics: Sequence[str]) -> str:
    """A table of files, with the fittest first."""
    metrics = [*_RANKED_METRICS, *own_metrics]
    table = Table("file", "verdict", box=box.SIMPLE_HEAD, show_edge=False)
    for heading in ("fitness", *metrics):
        table.add_column(heading, justify="right")
    for file, verdict in sorted(verdicts.items(), key=lambda pair: -pair[1].fitness):
        figures = (f"{verdict.metrics[name]:.3g}" if name in verdict.metrics else "" for name in metrics)
        table.add_row(printable(file), verdict.reason or "viable", f"{verdict.fitness:.3f}", *figures)
    console = Console(width=10_000, markup=False, emoji=False, highlight=False, color_system=None)
    with console.capture() as captured:
        console.print("", table)
    return "\n".join(line.rstrip() for line in captured.get().splitlines())


def describe(heading: str, verdict: Verdict, game: Game, source: Sequence[object]) -> str:
    """`source` is the game's file and the flags that it was read with, for the command that replays a flaw."""
    outcome = "viable" if verdict.viable else f"not viable ({verdict.reason}: {verdict.detail})"
    width = max(map(len, verdict.estimates), default=0)
    lines = [f"{_INDENT}{name:{width}}  {estimate}" for name, estimate in verdict.estimates.items()]
    if verdict.player:
        lines.append(f"{_INDENT}Judged by {verdict.player}.")
    for flaw in verdict.flaws:
        lines += _flaw(flaw, game, source)
    return "\n".join([f"{heading}: fitness {verdict.fitness:.3f}, {outcome}", *lines])


def _flaw(flaw: Flaw, game: Game, source: Sequence[object]) -> Iterator[str]:
    yield f"{_INDENT}Flaw: {flaw.kind}, for {_SEATS[flaw.seat]}"
    yield _entry("strategy", flaw.strategy)
    yield _entry("score", str(flaw.score))
    yield _entry("evidence", flaw.evidence)
    if flaw.choices:
        yield _entry("game", _abridged(move_names(game, flaw.start, flaw.choices)))
        replay = "--seed", flaw.start, "--replay", ",".join(map(str, flaw.choices))
        # It stays on one line, to be pasted.
        yield _label("replay") + command_line("ludogen", "play", *source, *replay)


def _abridged(names: Sequence[str]) -> str:
    rest = f" ... ({len(names):,} plies in all)" if len(names) > _MOST_PLIES else ""
    return " ".join(names[:_MOST_PLIES]) + rest


def _entry(name: str, text: str) -> str:
    label = _label(name)
    return fill(
        text, _WIDTH, initial_indent=label, subsequent_indent=" " * len(label), break_on_hyphens=False
    )


def _label(name: str) -> str:
    return f"{2 * _INDENT}{name:10}"
