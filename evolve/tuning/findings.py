"""What tuning found: a row for each version, and a few sentences."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from evolve.candidates import Candidate
from evolve.judge.verdict import Verdict
from evolve.tuning.search import WANTED, TuningTask, is_final, swaps_only
from evolve.tuning.versions import changes_of
from ludemes.variation import without_swap


@dataclass(frozen=True)
class Tried:
    """One version of the game."""

    first: Candidate
    final: Verdict | None
    task: TuningTask

    @property
    def name(self) -> str:
        return f"{self.task.name} v{self.first.number}" if self.first.number else self.task.name

    @property
    def verdict(self) -> Verdict:
        return self.final or self.first.verdict

    @property
    def is_proven(self) -> bool:
        return self.final is not None and self.final.viable

    @cached_property
    def changes(self) -> list[str]:
        return changes_of(self.task.text, self.first)


def versions_tried(task: TuningTask, candidates: Sequence[Candidate]) -> list[Tried]:
    """The best first. A version that passed a final is above any that had none."""
    finals = {each.proposal.parents[0]: each.verdict for each in candidates if is_final(each)}
    found = [Tried(each, finals.get(each.number), task) for each in candidates if not is_final(each)]
    return sorted(
        found, key=lambda each: (not each.is_proven, not each.verdict.viable, -each.verdict.fitness)
    )


def best_versions(tried: Sequence[Tried]) -> list[Tried]:
    """Those that are written."""
    return [each for each in tried if each.is_proven and not each.first.is_seed][:WANTED]


def in_words(tried: Sequence[Tried]) -> list[str]:
    original, best = next(each for each in tried if each.first.is_seed), best_versions(tried)
    verdict = original.verdict
    standing = (
        f"it {verdict.reason.meaning}"
        if verdict.reason
        else f"it is viable, with fitness {_fitness(verdict)}"
    )
    lines = [f"As {original.name} stands, {standing}."]
    if best:
        now, before = (each.verdict.estimates.get("fitness") for each in (best[0], original))
        is_close = verdict.viable and now and before and now.low <= before.high
        lines.append(
            f"The best other version has fitness {_fitness(best[0].verdict)}: {'; '.join(best[0].changes)}."
            + " That is not clearly better." * bool(is_close)
        )
    else:
        lines.append(
            f"Of the {len(tried) - 1} other versions, none passed both a quick playtest and a full one."
        )
    return [*lines, *_on_swap(original, tried)]


def _fitness(verdict: Verdict) -> str:
    found = verdict.estimates["fitness"]
    return f"{found.value:.2f} ({found.low:.2f} to {found.high:.2f})"


def _on_swap(original: Tried, tried: Sequence[Tried]) -> Iterator[str]:
    for other in (each for each in tried if swaps_only(each.first)):
        has_swap = without_swap(original.first.rules) != original.first.rules
        swapping, plain = (original.verdict, other.verdict) if has_swap else (other.verdict, original.verdict)
        edges = [each.estimates.get("advantage") for each in (plain, swapping)]
        shares = (
            f" The first seat takes {edges[0].value:.0%} of the points without it, and {edges[1].value:.0%} with it."
            if edges[0] and edges[1]
            else ""
        )
        if swapping.viable and plain.reason:
            yield f"It needs the swap rule: without that, it {plain.reason.meaning}.{shares}"
        elif (
            edges[0] and edges[1] and edges[0].low > 0.5 and abs(edges[1].value - 0.5) < edges[0].value - 0.5
        ):
            yield f"The swap rule makes it fairer.{shares}"
        else:
            yield f"The playtests show no gain from the swap rule.{shares}"
