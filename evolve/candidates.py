"""The records that pass between the search, the workers and the store."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from evolve.genome import BreedingEdit, Individual, Origins, Scores, live_seeds, rule_origins, rules_of
from evolve.judge.verdict import Rejection, Verdict
from evolve.readings import Readings
from ludemes.rules import GameRules


@dataclass(frozen=True)
class Proposal:
    """A game to try. Seeds come first in a run's numbering, and have no parents."""

    number: int
    text: str | None
    """Canonical. None if variation failed, and then `refusal` says why."""
    family: int
    """The seed at the head of its line of mothers, while that seed is live in it. See `with_own_family`."""
    parents: tuple[int, ...] = ()
    """The mother, and the father if an edit took a part of his."""
    edits: tuple[BreedingEdit, ...] = ()
    """If it has no text, the edit of a user's operator whose output could not be used."""
    refusal: str = ""
    crashed: bool = False
    """Whether variation failed through a fault in ludogen."""
    origins: Origins = ()
    """Empty for a seed, and for an offspring that a run of format 1 bred."""
    readings: Readings = field(default_factory=dict, compare=False, repr=False)
    """Only on its way from the worker that bred it."""

    @property
    def failure(self) -> Rejection:
        """Why it has no text."""
        if self.crashed:
            return Rejection.CRASHED
        return Rejection.BAD_OUTPUT if self.edits else Rejection.UNBREEDABLE

    @property
    def operators(self) -> tuple[str, ...]:
        return tuple(edit.operator for edit in self.edits)


@dataclass(frozen=True)
class Evaluation:
    """What a worker found out."""

    verdict: Verdict
    """Its flaws are games of `pruned` if there is one, since pruning may change the order of the moves."""
    canonical_form: str | None = None
    fingerprint: str | None = None
    pruned: str | None = None
    """The game without its idle rules, if it had any."""
    promise: float = 0.0
    """An offspring's fitness at a first look, if it passed that."""
    kept: tuple[int, ...] = ()
    """If it was pruned, the indices among the proposal's origins of the ludemes that are left."""
    novelty: float | None = None
    """An offspring's distance to the nearest known game, from 0 for a variant of it to 1.

    Until a game passes screening it is read from the unpruned rules alone, and so may be too high.
    """
    nearest: str | None = None
    """The name of that game."""
    variant_of: str | None = None
    """The known game that it is a variant of, or else the first written game that it is a twin of."""
    core: str | None = None
    """The game without the endings that seldom decide skilled play, if it has any."""
    agreements: Mapping[str, float] = field(default_factory=dict)
    """With other games in skilled play, by name. They are turned into `novelty`, and are not stored."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """By the name of each of the user's own descriptors. They are stored, so that reading a run needs no plug-in."""
    readings: Readings = field(default_factory=dict, compare=False, repr=False)
    """Of the pruned game and its core, only on their way from the worker."""


class Review(StrEnum):
    """What a later judge did with a candidate that it found in a run. The values are stored in run.db."""

    JUDGED_AGAIN = "judged again"
    OUTDATED = "outdated"
    """It keeps the earlier judge's reason, and has no figures."""


@dataclass(frozen=True)
class Candidate:
    """A proposal and what became of it."""

    proposal: Proposal
    evaluation: Evaluation
    evaluated: bool
    """False if it was turned down without going to a worker."""
    name: str | None = None
    """Seeds and new viable games have one. A game keeps it if a later judge rejects it."""
    review: Review | None = None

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
    def is_good_variant(self) -> bool:
        """Whether it passed screening, and was then found to repeat a known or written game."""
        return self.verdict.reason is Rejection.VARIANT and self.verdict.fitness > 0

    @property
    def group(self) -> str:
        """The name that a game shares with its variants or twins."""
        return self.evaluation.variant_of or self.label

    @property
    def is_withdrawn(self) -> bool:
        """Whether it was written, and a later judge has rejected it."""
        return bool(self.name) and not self.is_seed and not self.verdict.viable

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

    @property
    def origins(self) -> Origins:
        """Those of the game as pruned."""
        if self.is_seed:
            return Individual.of_seed(self.number, self.text).origins
        bred = self.proposal.origins
        return (
            tuple(bred[index] for index in self.evaluation.kept) if bred and self.evaluation.pruned else bred
        )

    def live_seeds(self, seeds: Sequence[Candidate]) -> list[int]:
        """Those of the run's seeds that its rules are known to come from. The one that gave most is first."""
        return live_seeds(self.text, self.origins, [seed.text for seed in seeds])

    @property
    def is_traced(self) -> bool:
        """Whether the origin of each of its rules is known."""
        return all(origin for _, origin in rule_origins(self.text, self.origins))

    def with_own_family(self, seeds: Sequence[Candidate]) -> Candidate:
        """A game stays in its mother's family while that seed may be live in it. Then it joins its main seed's."""
        live = self.live_seeds(seeds)
        if not live or self.proposal.family in live or not self.is_traced:
            return self
        return replace(self, proposal=replace(self.proposal, family=live[0]))

    def individual(self, scores: Sequence[float] = (), *, pruned: bool = True) -> Individual:
        """The game for DEAP to select by these scores, and to breed from. Unpruned, it has its idle rules."""
        game = self if pruned else replace(self, evaluation=Evaluation(self.verdict))
        return Individual(self.number, game.text, game.proposal.family, game.origins, fitness=Scores(scores))
