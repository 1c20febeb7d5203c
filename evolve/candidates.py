"""The records that pass between the search, the workers and the store."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from evolve.genome import Individual, Scores, rules_of
from evolve.judge.verdict import Verdict
from ludemes.rules import GameRules


@dataclass(frozen=True)
class Proposal:
    """A game to try. Seeds come first in a run's numbering, and have no parents."""

    number: int
    text: str | None
    """Canonical. None if variation failed, and then `refusal` says why."""
    family: int
    """The seed at the head of its line of mothers."""
    parents: tuple[int, ...] = ()
    operators: tuple[str, ...] = ()
    refusal: str = ""
    crashed: bool = False
    """Whether variation failed through a fault in ludogen."""


@dataclass(frozen=True)
class Evaluation:
    """What a worker found out."""

    verdict: Verdict
    outline: str | None = None
    fingerprint: str | None = None
    pruned: str | None = None
    """The game without its idle rules, if it had any."""
    promise: float = 0.0
    """An offspring's fitness at a first look, if it passed that."""


@dataclass(frozen=True)
class Candidate:
    """A proposal and what became of it."""

    proposal: Proposal
    evaluation: Evaluation
    evaluated: bool
    """False if it was turned down without going to a worker."""
    name: str | None = None
    """Seeds and new viable games have one."""

    @property
    def number(self) -> int:
        return self.proposal.number

    @property
    def verdict(self) -> Verdict:
        return self.evaluation.verdict

    @property
    def is_seed(self) -> bool:
        return not self.proposal.parents

    @property
    def is_new_game(self) -> bool:
        """Whether it is a new viable game."""
        return self.verdict.viable and not self.is_seed

    @property
    def label(self) -> str:
        return self.name or f"candidate {self.number}"

    @property
    def text(self) -> str:
        """The canonical text, as pruned."""
        text = self.evaluation.pruned or self.proposal.text
        if text is None:
            raise ValueError(f"{self.label} has no rules: {self.proposal.refusal}")
        return text

    @property
    def rules(self) -> GameRules:
        return rules_of(self.text)

    def individual(self, scores: Sequence[float] = (), *, pruned: bool = True) -> Individual:
        """The game for DEAP to select by these scores, and to breed from. Unpruned, it has its idle rules."""
        text = self.text if pruned else self.proposal.text or self.text
        return Individual(self.number, text, self.proposal.family, Scores(scores))
