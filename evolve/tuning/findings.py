"""What tuning found: a row for each version, and a few sentences."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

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

    @property
    def has_swap(self) -> bool:
        return without_swap(self.first.rules) != self.first.rules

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
    """Those that are written. None drops a swap rule that the game needs: a larger board only hides the need."""
    trial = _swap_trial(tried)
    keeps_swap = original_of(tried).has_swap and trial is not None and trial.need is not None
    proven = (each for each in tried if each.is_proven and not each.first.is_seed)
    return [each for each in proven if each.has_swap or not keeps_swap][:WANTED]


def in_words(tried: Sequence[Tried]) -> list[str]:
    original, best = original_of(tried), best_versions(tried)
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
    trial = _swap_trial(tried)
    return [*lines, str(trial)] if trial else lines


def _fitness(verdict: Verdict) -> str:
    found = verdict.estimates["fitness"]
    return f"{found.value:.2f} ({found.low:.2f} to {found.high:.2f})"


class SwapTrial(NamedTuple):
    """The game as it stands, with the swap rule and without."""

    plain: Verdict
    swapping: Verdict

    @property
    def need(self) -> str | None:
        """What goes wrong without the rule, if the rule mends that."""
        if not self.swapping.viable:
            return None
        if self.plain.reason:
            return f"it {self.plain.reason.meaning}"
        is_mended = _favoured_seat(self.plain) == "first" and not _favoured_seat(self.swapping)
        return "the first seat is favoured" if is_mended else None

    def __str__(self) -> str:
        before, after = (each.estimates.get("advantage") for each in self)
        shares = (
            f" The first seat takes {before.value:.0%} of the points without it, and {after.value:.0%} with it."
            if before and after
            else ""
        )
        if self.need:
            return f"It needs the swap rule: without that, {self.need}.{shares}"
        if before and after and _favoured_seat(self.plain) == "first":
            if _favoured_seat(self.swapping) == "second":
                return f"The swap rule hands the advantage to the second seat.{shares}"
            if after.value < before.value:
                return f"The swap rule makes it fairer.{shares}"
        return f"The playtests show no gain from the swap rule.{shares}"


def _favoured_seat(verdict: Verdict) -> str | None:
    edge = verdict.estimates.get("advantage")
    if edge is None or edge.low <= 0.5 <= edge.high:
        return None
    return "first" if edge.low > 0.5 else "second"


def _swap_trial(tried: Sequence[Tried]) -> SwapTrial | None:
    original = original_of(tried)
    other = next((each for each in tried if swaps_only(each.first)), None)
    if other is None:
        return None
    plain, swapping = (other, original) if original.has_swap else (original, other)
    return SwapTrial(plain.verdict, swapping.verdict)


def original_of(tried: Sequence[Tried]) -> Tried:
    return next(each for each in tried if each.first.is_seed)
