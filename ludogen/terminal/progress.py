"""A run as it looks in the terminal."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TypeVar

from rich import box, progress
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from evolve.brief import demand_in
from evolve.candidates import Candidate
from evolve.config import Config
from evolve.judge.verdict import Rejection
from evolve.novelty.known_games import KnownGame
from evolve.output.folder import GAMES, RESULTS
from evolve.output.records import best_twins
from evolve.plug_ins.descriptor import Descriptor
from evolve.plug_ins.kinds import PlugIn, kind_of, of_kind
from evolve.run.evolution import PATIENCE
from evolve.run.known_games import known_games
from evolve.run.planning import Plan
from evolve.run.runner import Run, worker_count
from evolve.run.stopping import Ending
from evolve.search.archive import Archive
from evolve.search.leaders import LEADERS
from evolve.variation import Operator
from ludogen.report.novelty import Comparison, nearest_text, summary
from ludogen.report.overview import Tracker
from ludogen.terminal.streams import complain, say

PLAIN_LINES = 10
"""Progress lines in a run that is not on a terminal."""
QUIET_SECONDS = 10
"""Between such lines, while stored candidates are read or a report is built."""
BEST_SHOWN = 15
_ENDINGS = {
    Ending.COUNT: "Done",
    Ending.TIME: "Stopped on time (stop.minutes = {stop.minutes:g})",
    Ending.PLATEAU: f"Stopped on a plateau (none of the last {{stop.plateau}} offspring joined the {LEADERS} fittest)",
    Ending.BARREN: f"Stopped early, as {PATIENCE} offspring in a row were not new (add seeds or loosen [variation])",
}

T = TypeVar("T")


@contextmanager
def tracking(console: Console) -> Iterator[Tracker]:
    """Shows the steps of a report: as a bar on a terminal, and elsewhere as a line now and then."""
    last_line = time.monotonic()
    columns = progress.BarColumn(28), progress.MofNCompleteColumn(), "{task.description}"
    bar = progress.Progress(*columns, console=console, transient=True, refresh_per_second=4)
    task = bar.add_task("Report: reading the run", total=None)

    def track(items: Sequence[T], doing: str) -> Iterable[T]:
        nonlocal last_line
        bar.reset(task, total=len(items), description=f"Report: {doing}")
        for done, item in enumerate(items):
            bar.update(task, completed=done)
            if not console.is_interactive and time.monotonic() - last_line >= QUIET_SECONDS:
                console.print(f"Report: {doing}, {done}/{len(items)}")
                last_line = time.monotonic()
            yield item

    with bar if console.is_interactive else nullcontext():
        yield track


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


def run_in_view(plan: Plan, folder: Path, resume: bool, console: Console) -> Ending:
    """Runs a config, shows its progress, and sums it up."""
    run, config, seeds = Run.of(plan, folder, warn), plan.config, plan.seeds
    if config.known_games and not resume and not plan.library:
        say("Reading known_games. A large library takes a minute or two the first time.")
    with run.opened(resume) as store:
        library = known_games(store)
        verb = "Resuming" if store.count() else "Evolving into"
        pool = f"scheduler: {config.scheduler}" if config.scheduler else f"workers: {worker_count(config)}"
        say(f"{verb} {folder} (seed games: {len(seeds)}, {pool})")
        if config.brief.is_given:
            say(f"Brief: {'; '.join(config.brief.in_words())}.")
            say(f"Seed games: {', '.join(seed.name for seed in seeds)}.")
        if plan.plug_ins:
            say(f"Plug-ins: {', '.join(f'{kind_of(each).word} {each.name}' for each in plan.plug_ins)}.")
        if config.known_games:
            kept = (
                ", as when the run began"
                if store.count()
                else ", as in the run that is repeated" * bool(plan.library)
            )
            unplayed = sum(not game.text for game in library)
            say(f"Known games: {len(library):,}{kept}. Compared by their rules alone: {unplayed}.")
        progress = Progress(console, len(seeds), config, store.count(), library, plan.plug_ins)
        try:
            with progress.shown():
                ending = run.advance(store, progress.add, progress.tally)
        except KeyboardInterrupt:
            progress.sum_up(folder, "Interrupted")
            raise
    progress.sum_up(folder, _ENDINGS[ending].format(stop=config.stop))
    if not progress.viable and ending is not Ending.TIME:
        loose = "those demands or [limits]" if progress.demands else "[limits]"
        say(f"No new game was viable. Raise offspring, or loosen {loose}.")
    return ending


def warn(warning: str) -> None:
    complain(f"warning: {warning}")


class Progress:
    """Counts a run's candidates and shows them: live on a terminal, and as plain lines elsewhere."""

    def __init__(
        self,
        console: Console,
        seeds: int,
        config: Config,
        stored: int = 0,
        library: Sequence[KnownGame] = (),
        plug_ins: Sequence[PlugIn] = (),
    ) -> None:
        self._descriptors = [each.name for each in of_kind(Descriptor, plug_ins)]
        self._outcomes = {each.name: Counter[Rejection | None]() for each in of_kind(Operator, plug_ins)}
        """Of the offspring in which each of the user's operators had a part."""
        self._library = library
        self._console, self._seed_count, self._offspring = console, seeds, config.offspring
        self._archive = Archive(config.search.descriptors)
        self._started = self._last_line = time.monotonic()
        self._stored, self._heard = stored, 0
        self._rejudged = self._kept = 0
        self._seeds: list[Candidate] = []
        self._best: list[Candidate] = []
        """One of each group of twins."""
        self._written: set[str] = set()
        self._new_games = self._twins = self._variants = 0
        self.rejections: Counter[Rejection] = Counter()
        self.demands: Counter[str] = Counter()
        """Those of the brief and of `[variation]`, with the offspring that each turned away."""
        self.evaluated = self.viable = 0

    @property
    def is_recalling(self) -> bool:
        """Whether some of the candidates of a resumed run have still to be read."""
        return self._heard < self._stored

    def shown(self) -> AbstractContextManager[object]:
        if not self._console.is_interactive:
            return nullcontext()
        return Live(console=self._console, get_renderable=self._live, transient=True, refresh_per_second=4)

    def add(self, candidate: Candidate) -> None:
        is_stored = self.is_recalling
        self._count(candidate)
        if not is_stored:
            self._announce(candidate)
        elif not self._console.is_interactive and (
            not self.is_recalling or time.monotonic() - self._last_line >= QUIET_SECONDS
        ):
            self._say(self.status())

    def tally(self, rejudged: int, kept: int) -> None:
        """Hears how many of an earlier judge's games have been judged again."""
        self._rejudged, self._kept = rejudged, kept
        is_due = rejudged % max(kept // PLAIN_LINES, 1) == 0 or rejudged == kept
        if rejudged and is_due and not self._console.is_interactive:
            self._say(self.status())

    def status(self) -> str:
        minutes, seconds = divmod(int(time.monotonic() - self._started), 60)
        if self._kept and not self._heard:
            return f"{self._rejudged}/{self._kept} games judged again, {minutes}:{seconds:02}"
        if self.is_recalling:
            return f"{self._heard}/{self._stored} stored candidates read, {minutes}:{seconds:02}"
        if len(self._seeds) < self._seed_count:
            return f"{len(self._seeds)}/{self._seed_count} seeds measured, {minutes}:{seconds:02}"
        done = f"{self.evaluated}/{self._offspring} offspring evaluated"
        return f"{done}, {self.viable} viable, {minutes}:{seconds:02}"

    def sum_up(self, folder: Path, ending: str) -> None:
        if self.viable and not self.is_recalling:
            self._console.print("", self.best_games())
            if any(game.evaluation.nearest for game in self._best):
                self._console.print("", self.novelty_table())
        if self.rejections and not self.is_recalling:
            self._console.print("", self.rejection_table())
        if self._outcomes and not self.is_recalling:
            self._console.print("", self.operator_table())
        self._say(f"\n{ending}: {self.status()}.")
        if self.demands and not self.is_recalling:
            most = "; ".join(f"{demand} ({count})" for demand, count in self.demands.most_common(3))
            self._say(f"The demands that turned most offspring away: {most}.")
        if (self._twins or self._variants) and not self.is_recalling:
            self._say(
                f"New games: {self._new_games}. Twins folded under them: {self._twins}. "
                f"Variants of known games that played well, listed in the report: {self._variants}."
            )
        if self._archive.coverage and not self.is_recalling:
            coverage, score = self._archive.coverage, self._archive.qd_score
            self._say(
                f"Coverage (kinds with a new game): {coverage}. QD score (their best fitness, summed): {score:.2f}."
            )
        if self.viable:
            self._say(f"The games are in {folder / GAMES}, and their scores in {folder / RESULTS}.")

    def best_games(self, most: int = BEST_SHOWN) -> Table:
        table = _table("Best games", "name", "nearest known")
        for heading in ("novelty", "fitness", "balance", "draws", "plies", "strategic depth"):
            table.add_column(heading, justify="right")
        for name in self._descriptors:
            table.add_column(name)
        for game in self._best[:most]:
            metrics = game.verdict.metrics
            table.add_row(
                Text(game.label, "bold"),
                Text(game.evaluation.nearest or ""),
                "" if game.evaluation.novelty is None else f"{game.evaluation.novelty:.2f}",
                f"{game.verdict.fitness:.3f}",
                f"{metrics['balance']:.2f}" if "balance" in metrics else "",
                f"{metrics['drawishness']:.0%}",
                f"{metrics['duration']:.0f}",
                f"{metrics['strategic_depth']:.1f}" if "strategic_depth" in metrics else "",
                *(Text(game.evaluation.labels.get(name, "")) for name in self._descriptors),
            )
        return table

    def novelty_table(self) -> Table:
        table = _table("What is new", "name", "unlike the nearest known game")
        for game in self._best:
            nearest = nearest_text(game, self._seeds, self._library)
            table.add_row(
                Text(game.label, "bold"), Text(summary(Comparison.of(game, nearest)) if nearest else "")
            )
        return table

    def rejection_table(self) -> Table:
        table = _table("Rejections", "reason")
        table.add_column("count", justify="right")
        table.add_column("the game")
        for reason, count in self.rejections.most_common():
            table.add_row(reason, str(count), reason.meaning)
        return table

    def operator_table(self) -> Table:
        table = _table("Your operators", "name")
        for heading in ("bred", Rejection.BAD_OUTPUT, "written"):
            table.add_column(heading, justify="right")
        for name, outcomes in self._outcomes.items():
            table.add_row(name, *map(str, (outcomes.total(), outcomes[Rejection.BAD_OUTPUT], outcomes[None])))
        return table

    def _count(self, candidate: Candidate) -> None:
        self._heard += 1
        if candidate.is_seed:
            self._seeds.append(candidate)
            return
        self.evaluated += candidate.evaluated
        self._archive.add(candidate)
        for name in self._outcomes.keys() & candidate.proposal.operators:
            self._outcomes[name][candidate.verdict.reason] += 1
        if candidate.verdict.reason:
            self.rejections[candidate.verdict.reason] += 1
            self.demands.update(filter(None, [demand_in(candidate.verdict.detail)]))
        else:
            games = sorted([*self._best, candidate], key=lambda game: -game.verdict.fitness)
            best = best_twins(games).values()
            self._best = [game for game in games if game.label in best][:BEST_SHOWN]
            self._written.add(candidate.label)
            self._new_games += not candidate.evaluation.variant_of
            self.viable += 1
        if (original := candidate.evaluation.variant_of) and (
            candidate.is_new_game or candidate.is_good_variant
        ):
            # As in the report, one that repeats a written game is a twin, even if it was not written itself.
            is_twin = candidate.is_new_game or original in self._written
            self._twins += is_twin
            self._variants += not is_twin

    def _announce(self, candidate: Candidate) -> None:
        verdict = candidate.verdict
        if candidate.is_seed:
            if verdict.reason is Rejection.OFF_BRIEF:
                self._say(f"seed {candidate.label} misses the brief ({verdict.detail})")
            elif not verdict.fitness:
                self._say(f"seed {candidate.label} is flawed ({verdict.reason}: {verdict.detail})")
            if len(self._seeds) == self._seed_count:
                viable = sum(seed.verdict.viable for seed in self._seeds)
                self._say(f"{viable} of {self._seed_count} seeds meet this run's limits. All are bred from.")
            return
        if verdict.reason is Rejection.CRASHED:
            self._say(f"{candidate.label} crashed: {verdict.detail}")
        if not self._console.is_interactive:
            if candidate.is_new_game:
                found = candidate.evaluation
                likeness = (
                    f"a twin of {found.variant_of}" if found.variant_of else f"nearest to {found.nearest}"
                )
                self._say(f"found {candidate.label}, fitness {verdict.fitness:.3f}, {likeness}")
            if candidate.evaluated and self.evaluated % max(self._offspring // PLAIN_LINES, 1) == 0:
                self._say(self.status())

    def _live(self) -> RenderableType:
        heading = Table.grid(padding=(0, 2))
        if self._kept and not self._heard:
            heading.add_row(ProgressBar(self._kept, self._rejudged, width=28), self.status())
            return heading
        heading.add_row(ProgressBar(self._offspring, self.evaluated, width=28), self.status())
        # A copy, because this runs in the display's thread.
        counts = Counter(dict(self.rejections)).most_common()
        rejected = Text(", ".join(f"{count} {reason}" for reason, count in counts), "dim")
        return Group(heading, rejected, "", self.best_games(8) if self.viable else "No viable game yet.")

    def _say(self, line: str) -> None:
        self._console.print(line, soft_wrap=True)
        self._last_line = time.monotonic()


def _table(title: str, *columns: str) -> Table:
    return Table(*columns, title=title, title_justify="left", box=box.SIMPLE_HEAD, show_edge=False)
