"""A run as it looks in the terminal."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from rich import box
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from evolve.fitness.verdict import MEANINGS, Reason
from evolve.search.candidates import Candidate

PLAIN_LINES = 10
"""Progress lines in a run that is not on a terminal."""


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """rich would exit with 1, where every command exits with 141."""
        self.quiet = True
        raise BrokenPipeError


def plain_console(stderr: bool = False) -> Console:
    """A console that prints users' text as it is, and wraps tables only on a terminal."""
    console = _Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 120
    return console


class Progress:
    """Counts a run's candidates and shows them: live on a terminal, and as plain lines elsewhere."""

    def __init__(self, console: Console, seeds: int, offspring: int) -> None:
        self._console, self._seed_count, self._offspring = console, seeds, offspring
        self._started = time.monotonic()
        self._seeds: list[Candidate] = []
        self.finds: list[Candidate] = []
        self.rejections: Counter[Reason] = Counter()
        self.evaluated = 0

    @contextmanager
    def shown(self) -> Iterator[None]:
        if self._console.is_interactive:
            with Live(console=self._console, get_renderable=self._live, transient=True, refresh_per_second=4):
                yield
        else:
            yield

    def add(self, candidate: Candidate) -> None:
        verdict = candidate.verdict
        if candidate.is_seed:
            self._seeds.append(candidate)
            if not verdict.fitness:
                self._say(f"seed {candidate.label} is flawed ({verdict.reason}: {verdict.detail})")
            if len(self._seeds) == self._seed_count:
                viable = sum(seed.verdict.viable for seed in self._seeds)
                self._say(f"{viable} of {self._seed_count} seeds meet this run's limits. All are bred from.")
            return
        self.evaluated += candidate.evaluated
        if verdict.reason:
            self.rejections[verdict.reason] += 1
        else:
            self.finds.append(candidate)
        if verdict.reason is Reason.CRASHED:
            self._say(f"{candidate.label} crashed: {verdict.detail}")
        if not self._console.is_interactive:
            if candidate.is_find:
                self._say(f"found {candidate.label}, fitness {verdict.fitness:.3f}")
            if candidate.evaluated and self.evaluated % max(self._offspring // PLAIN_LINES, 1) == 0:
                self._say(self.status())

    def status(self) -> str:
        minutes, seconds = divmod(int(time.monotonic() - self._started), 60)
        if len(self._seeds) < self._seed_count:
            return f"{len(self._seeds)}/{self._seed_count} seeds measured, {minutes}:{seconds:02}"
        done = f"{self.evaluated}/{self._offspring} offspring evaluated"
        return f"{done}, {len(self.finds)} viable, {minutes}:{seconds:02}"

    def best_games(self, most: int) -> Table:
        table = _table("Best games", "name", "family")
        for heading in ("fitness", "balance", "draws", "plies", "depth"):
            table.add_column(heading, justify="right")
        for find in sorted(self.finds, key=lambda find: -find.verdict.fitness)[:most]:
            metrics = find.verdict.metrics
            table.add_row(
                Text(find.label, "bold"),
                Text(self._seeds[find.proposal.family].label),
                f"{find.verdict.fitness:.3f}",
                f"{metrics['balance']:.2f}" if "balance" in metrics else "",
                f"{metrics['drawishness']:.0%}",
                f"{metrics['duration']:.0f}",
                f"{metrics['depth']:.2f}",
            )
        return table

    def rejection_table(self) -> Table:
        table = _table("Rejections", "reason")
        table.add_column("count", justify="right")
        table.add_column("the game")
        for reason, count in self.rejections.most_common():
            table.add_row(reason, str(count), MEANINGS[reason])
        return table

    def _live(self) -> RenderableType:
        heading = Table.grid(padding=(0, 2))
        heading.add_row(ProgressBar(self._offspring, self.evaluated, width=28), self.status())
        # A copy, because this runs in the display's thread.
        counts = Counter(dict(self.rejections)).most_common()
        rejected = Text(", ".join(f"{count} {reason}" for reason, count in counts), "dim")
        return Group(heading, rejected, "", self.best_games(8) if self.finds else "No viable game yet.")

    def _say(self, line: str) -> None:
        self._console.print(line, soft_wrap=True)


def _table(title: str, *columns: str) -> Table:
    return Table(*columns, title=title, title_justify="left", box=box.SIMPLE_HEAD, show_edge=False)
