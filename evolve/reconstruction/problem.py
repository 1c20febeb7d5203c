"""One reconstruction, from what is known to its result."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from evolve import history
from evolve.reconstruction.donors import lenders
from evolve.reconstruction.library import Library
from evolve.reconstruction.ranking import behaviours, rank
from evolve.reconstruction.results import Reconstruction
from evolve.reconstruction.search import CompletionSearch
from evolve.reconstruction.space import FillingSpace
from evolve.reconstruction.trial import TrialResult
from evolve.workers.pool import Submit
from ludemes.completion import PartialGame
from ludemes.syntax import Text, descendants

BUDGET = 120
_LARGE = 1500
"""A completion counts against the budget once for every so many nodes of the known rules."""
_EXAMPLES = 3


class Problem:
    def __init__(self, partial: PartialGame, evidence_file: Path | None = None) -> None:
        """Raises whatever is wrong with the user's files, before anything slow is done."""
        self.partial, path = partial, Path(partial.file)
        evidence_file = evidence_file or history.evidence_beside(path)
        self.evidence = (
            history.read_evidence(evidence_file) if evidence_file else history.HistoricalEvidence()
        )
        self.concepts = history.read_concepts(partial.metadata, partial.text)
        self.sketch = partial.sketch({})
        """With the first alternative of each choice."""
        self.provenance = history.provenance(self.evidence, partial.metadata)
        first = self.sketch.arguments[0] if self.sketch.arguments else None
        self.name = first.text if isinstance(first, Text) else path.stem

    def search(self, library: Library, seed: int, budget: int) -> tuple[CompletionSearch, list[str]]:
        """A search that is ready to run, and notes on the library."""
        nearest, notes = lenders(self.sketch, self.provenance, self.concepts, library, seed)
        budget = max(budget // max(len(list(descendants(self.sketch))) // _LARGE, 1), 1)
        space = FillingSpace(self.partial, nearest, self.evidence)
        return CompletionSearch(space, self.concepts, seed, budget), notes

    def solve(
        self, library: Library, submit: Submit, seed: int, budget: int = BUDGET, enough: int | None = None
    ) -> Reconstruction:
        search, notes = self.search(library, seed, budget)
        search.run(submit, enough)
        found = behaviours(search.space, search.trials)
        holes, completions = rank(search.space, found, self.name)
        failures = [*(each.outcome for each in search.trials if each.outcome.reason), *search.refusals]
        rejected = Counter(each.reason for each in failures)
        rejected["plays like a better one"] = sum(len(each.members) - 1 for each in found)
        unheeded = [*self.partial.notes, *self.concepts.not_understood, *self.provenance.unread]
        notes = [*unheeded, *_on_unreadable(library), *notes]
        return Reconstruction(
            name=self.name,
            file=self.partial.file,
            ruleset=self.partial.ruleset,
            seed=seed,
            holes=tuple(holes),
            completions=tuple(completions),
            exhaustive=search.is_exhaustive,
            tried=len(search.trials) + len(search.refusals),
            rejected=dict((+rejected).most_common()),
            library=len(library.games),
            concepts=self.concepts,
            provenance=self.provenance,
            notes=tuple(notes if found else [_why_none(failures, search.is_exhaustive), *notes]),
        )


def _on_unreadable(library: Library) -> list[str]:
    if not library.unreadable:
        return []
    by_cause = {why: path for path, why in reversed(library.unreadable)}
    causes = Counter(why for _, why in library.unreadable).most_common(_EXAMPLES)
    lines = [
        f"    {by_cause[why].name}{f' and {count - 1} more' * (count > 1)}: {why}" for why, count in causes
    ]
    if any(why.startswith("unknown define") for why in by_cause):
        lines.append("    Give --defines the defines that they call: a folder of .def files, or Ludii.jar.")
    total = len(library.games) + len(library.unreadable)
    return ["\n".join([f"{len(library.unreadable)} of the library's {total} files cannot be used:", *lines])]


def _why_none(failures: Sequence[TrialResult], exhaustive: bool) -> str:
    """The commonest reasons, each with its commonest case."""
    lines = ["No completion is playable." if exhaustive else "No playable completion was found."]
    for reason, count in Counter(each.reason for each in failures).most_common(_EXAMPLES + 1):
        ((detail, _),) = Counter(each.detail for each in failures if each.reason == reason).most_common(1)
        lines.append(f"    {count} {reason}{', as in' * (count > 1)}: {detail}".replace("\n", "\n        "))
    if not exhaustive:
        lines.append("    Try a larger --budget, or a --library with more games of this kind.")
    return "\n".join(lines)
