"""Judges the games that an earlier judge's run kept, so that the scores of two judges are never compared."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import ludemes
from engine import PlayError
from evolve.candidates import Candidate, Evaluation, Review
from evolve.chance import derive_seed
from evolve.config import Config
from evolve.errors import RunError
from evolve.genome import rules_of
from evolve.judge import final
from evolve.judge.metric import Metric
from evolve.judge.verdict import Rejection, Verdict
from evolve.loop import Task
from evolve.novelty.duplicates import DuplicateIndex, KnownGames
from evolve.novelty.known_games import KnownGame
from evolve.output.store import Store
from evolve.plug_ins.kinds import PlugIn, of_kind
from evolve.run.evaluation import Job, crashed, evaluate
from evolve.run.evolution import job_for
from evolve.run.names import Names
from evolve.search.algorithms import strategy_for


def kept_games(store: Store, started: Config, plug_ins: Sequence[PlugIn] = ()) -> list[Candidate]:
    """The seeds and the written games, and after them the rejected games that the search still breeds from."""
    strategy, named = strategy_for(started, plug_ins), []
    for candidate in store.candidates():
        strategy.tell(candidate)
        if candidate.is_seed or candidate.is_new_game:
            named.append(candidate)
    parents = {member.number for member in strategy.members} - {game.number for game in named}
    return named + [store.candidate(number) for number in sorted(parents)]


class Rejudging:
    """An experiment over `kept_games`.

    A written game is measured as it was written, and as thoroughly as a seed. A rejected one is tried as if it had
    just been bred, so it is written if it is now viable, and is like none of the games that were written before.
    """

    def __init__(
        self,
        config: Config,
        games: Sequence[Candidate],
        names: Names,
        plug_ins: Sequence[PlugIn] = (),
        library: Sequence[KnownGame] = (),
    ) -> None:
        self._config, self._games, self._names, self._plug_ins = config, games, names, plug_ins
        self._duplicates = DuplicateIndex(library)
        self._untold = sum(game.is_seed or game.is_new_game for game in games)
        """How many of the seeds and written games are still awaited."""

    def ask(self, place: int) -> Task[Evaluation, Candidate] | None:
        if place >= len(self._games):
            return None
        game = self._games[place]
        if game.is_new_game:
            job = job_for(self._config, game.proposal, KnownGames(), self._plug_ins)
            work = partial(_measure, replace(job, text=game.text), game.evaluation.core)
            return Task(work, crashed, partial(self._with_verdict, game))
        if self._untold > 0 and not game.is_seed:
            return None
        job = job_for(self._config, game.proposal, self._duplicates.known(game.proposal), self._plug_ins)
        return Task(partial(evaluate, job), crashed, partial(self._with_evaluation, game))

    def tell(self, game: Candidate) -> None:
        self._untold -= 1
        if game.name:
            self._names.reserve(game.name)
        self._duplicates.add(game)

    def _with_verdict(self, game: Candidate, found: Evaluation) -> Candidate:
        evaluation = replace(game.evaluation, verdict=found.verdict, promise=0.0, labels=found.labels)
        return replace(game, evaluation=evaluation, review=Review.JUDGED_AGAIN)

    def _with_evaluation(self, game: Candidate, evaluation: Evaluation) -> Candidate:
        name, verdict = game.name, evaluation.verdict
        if game.is_seed and of_kind(Metric, self._plug_ins) and verdict.reason is Rejection.CRASHED:
            # A user's metric that raises would have every game rejected.
            raise RunError(f"measuring the seed {game.label} failed: {verdict.detail}")
        if not game.is_seed:
            evaluation = self._duplicates.judge(game.proposal, evaluation)
            if evaluation.verdict.viable and not name:
                name = self._names.invent(derive_seed(self._config.seed, game.number, "name"))
        return replace(game, evaluation=evaluation, name=name, review=Review.JUDGED_AGAIN)


def _measure(job: Job, core: str | None) -> Evaluation:
    try:
        return job.labelled(Evaluation(final.measure(rules_of(job.text), job.seed, job.standard), core=core))
    except (ludemes.LudemeError, PlayError) as error:
        return Evaluation(Verdict.unusable(error))
