"""Trying completions until the space or the budget is used up. Only counts and fuel decide, never the clock."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from random import Random

from engine.board import BoardError
from evolve import history
from evolve.chance import derive_seed
from evolve.loop import Task, try_candidates
from evolve.reconstruction.breeding import Breeder, Parent
from evolve.reconstruction.fillings import Filling
from evolve.reconstruction.space import FillingSpace, Genome
from evolve.reconstruction.trial import TrialResult, crashed, ruled_out_by_text, try_out, unusable
from evolve.workers.pool import Submit
from ludemes import LudemeError, Refused
from ludemes.rules import GameRules

BATCH = 12
"""Completions that are bred together from the results before them, whatever the number of workers."""
ATTEMPTS = 10
"""Genomes that may be looked at for each one of the budget. Most are repeats, or are ruled out by their text."""


@dataclass
class Trial:
    genome: Genome
    rules: GameRules
    fillings: list[Filling | None]
    outcome: TrialResult


class CompletionSearch:
    """The experiment that a reconstruction makes. It waits for a whole batch before it breeds the next."""

    def __init__(self, space: FillingSpace, concepts: history.Concepts, seed: int, budget: int) -> None:
        self.space, self._concepts, self._seed, self._budget = space, concepts, seed, budget
        self.trials: list[Trial] = []
        """Those that were compiled."""
        self.refusals: list[TrialResult] = []
        """Those that were not."""
        self._all = list(dict.fromkeys(islice(space.genomes(), ATTEMPTS * budget + 1)))
        self._unseen = self._genomes()
        self._seen: set[Genome] = set()
        self._by_rules: dict[GameRules, Trial] = {}
        self._batch: deque[Trial] = deque()
        """What is left of it, in flight or not."""
        self._population: list[Parent] = []
        self._recounted: deque[Genome] = deque()
        """Genomes that mend the number of pieces in earlier ones."""

    @property
    def is_exhaustive(self) -> bool:
        is_listed = len(self._all) <= ATTEMPTS * self._budget
        return is_listed and not self._batch and self._seen.issuperset([*self._all, *self._recounted])

    def run(self, submit: Submit, enough: int | None = None) -> None:
        """Stops early once `enough` completions are playable."""
        playable = 0
        for outcome in try_candidates(self, submit, BATCH):
            playable += outcome.playability is not None
            if playable == enough:
                return

    def ask(self, number: int) -> Task[TrialResult, TrialResult] | None:
        if not self._batch:
            self._batch += self._next_batch()
        if (place := number - len(self.trials)) == len(self._batch):
            return None
        rules, seed = self._batch[place].rules, derive_seed(self._seed, "play")
        work = partial(try_out, rules, self._concepts, seed, self.space.partial.file)
        return Task(work, crashed, conclude=lambda outcome: outcome)

    def tell(self, outcome: TrialResult) -> None:
        trial = self._batch.popleft()
        trial.outcome = outcome
        self.trials.append(trial)
        self._population.append(Parent(trial.genome, self._fitness(trial)))
        if outcome.miscount and not any(each and each.refigured for each in trial.fillings):
            self._recounted += self.space.recounted(trial.genome, outcome.miscount)

    def _next_batch(self) -> list[Trial]:
        """A space that can be gone through is finished before any count is mended."""
        recounted = (self._recounted.popleft() for _ in range(len(self._recounted)))
        sources = (self._unseen, recounted) if len(self._all) <= self._budget else (recounted, self._unseen)
        fresh = filter(None, map(self._assembled, chain(*sources)))
        return list(islice(fresh, min(BATCH, self._budget - len(self.trials))))

    def _genomes(self) -> Iterator[Genome]:
        """Lazily, so that each child is bred from all the batches before its own."""
        if len(self._all) <= self._budget:
            yield from self._all
            return
        breeder = Breeder(self.space, Random(derive_seed(self._seed, "breed")))
        founders = breeder.founders()
        for step in range(ATTEMPTS * self._budget):
            is_founders_turn = not self._population or step % 2 or len(self.space.gaps) == 1
            founder = next(founders, None) if is_founders_turn else None
            yield founder or breeder.child(self._population)

    def _assembled(self, genome: Genome) -> Trial | None:
        if genome in self._seen:
            return None
        self._seen.add(genome)
        try:
            rules, fillings = self.space.assemble(genome)
        except LudemeError as error:
            self.refusals.append(unusable(error, self.space.partial.file))
        except (Refused, BoardError) as refusal:
            self.refusals.append(TrialResult("beyond repair", str(refusal)))
        else:
            if same := self._by_rules.get(rules):
                # Parts that differed only in their names become one, with the donors of both.
                same.fillings = [
                    own.pooled([other]) if own and other and own.text == other.text else own
                    for own, other in zip(same.fillings, fillings, strict=True)
                ]
            elif ruled_out := ruled_out_by_text(rules, self.space.evidence, self._concepts):
                self.refusals.append(ruled_out)
            else:
                return self._by_rules.setdefault(rules, Trial(genome, rules, fillings, TrialResult()))
        return None

    def _fitness(self, trial: Trial) -> tuple[int, float]:
        """A completion that could be played at all is nearer to a playable one than one that could not."""
        playability = trial.outcome.playability
        if playability is None:
            return int(trial.outcome.was_played), 0
        return 2, playability.score * self.space.historical(trial.rules, trial.fillings).value
