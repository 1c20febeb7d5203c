"""What a worker does: from a game's text and a seed to one record."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

import ludemes
from engine import PlayError, Transcript
from evolve.brief.in_play import BriefStages
from evolve.candidates import Evaluation
from evolve.chance import derive_seed
from evolve.config.schema import Judging
from evolve.genome import canonical, kept_calls, rules_of
from evolve.judge import attacks, final, screening
from evolve.judge.limits import DOUBT
from evolve.judge.metric import Metric
from evolve.judge.metrics import METRICS
from evolve.judge.playtest import Playtest, Standard
from evolve.judge.verdict import Rejected, Rejection, Verdict
from evolve.novelty.canonical_form import canonical_form
from evolve.novelty.comparison import compare
from evolve.novelty.duplicates import KnownGames
from evolve.plug_ins.descriptor import Descriptor, labels_of
from evolve.pruning.alternatives import lists_a_move_twice
from evolve.pruning.dead_rules import without_dead_parts
from evolve.pruning.directed_search import DirectedSearch
from evolve.pruning.sample import Sample
from evolve.run.dead_text import dead_text
from evolve.search.archive import Incumbents
from evolve.similarity.play import fingerprint
from evolve.variation import Constraints
from ludemes.catalogue import size, to_syntax
from ludemes.rules import GameRules

PRUNING_FUEL = 60_000_000
"""For the walks on which a part must make no difference. It takes about a fiftieth of a second."""
PRUNING_SCRIPTS = 24
PRUNING_SEARCH = DirectedSearch(rounds=3, fuel=2_000_000_000)
"""For each part that the walks and the agents' games did not need. Most take a small share of its fuel."""
FEWEST_STRONG_GAMES = 6
"""With fewer, strong play may agree with a known game by luck."""


@dataclass(frozen=True)
class Job:
    """All that an evaluation depends on. It needs no file."""

    text: str
    seed: int
    judging: Judging
    bred: bool = True
    """False for a seed, which is measured as it is."""
    known: KnownGames = field(default_factory=KnownGames)
    """No agent's time is spent on play that is known, nor a final on a variant."""
    metrics: tuple[Metric, ...] = ()
    """The user's own, as are the descriptors."""
    descriptors: tuple[Descriptor, ...] = ()
    constraints: Constraints = field(default_factory=Constraints)
    """What pruning must leave, and what must hold in play."""
    cutoff: float = 0.0
    """The promise that earns more than a first look."""
    rival: float = math.inf
    """The fitness to beat for a place among the run's leaders."""
    incumbents: Incumbents = field(default_factory=Incumbents)

    @property
    def standard(self) -> Standard:
        return self.judging.standard(self.metrics)

    def labels(self, text: str, verdict: Verdict) -> dict[str, str]:
        names = [*METRICS, *(metric.name for metric in self.metrics)]
        return labels_of(self.descriptors, text, verdict.metrics, names)

    def labelled(self, found: Evaluation) -> Evaluation:
        """Only a seed or a game with a fitness can have a place on the map."""
        if self.bred and not found.verdict.fitness:
            return found
        return replace(found, labels=self.labels(found.core or found.pruned or self.text, found.verdict))


def evaluate(job: Job) -> Evaluation:
    """Takes a game through its life cycle. Whatever is wrong with the game becomes the verdict."""
    try:
        return job.labelled((_evaluate_offspring if job.bred else _evaluate_seed)(job, rules_of(job.text)))
    except (ludemes.LudemeError, PlayError) as error:
        return Evaluation(Verdict.unusable(error))


def crashed(detail: str) -> Evaluation:
    return Evaluation(Verdict(Rejection.CRASHED, detail))


def _evaluate_seed(job: Job, rules: GameRules) -> Evaluation:
    with ludemes.load(rules) as game:
        playtest = Playtest(game, size(rules), job.seed, job.standard)
        brief, new_play = BriefStages(job.constraints.brief, rules), _NewPlay(job.known)
        stages = new_play, brief.text, brief.random_play, final.thorough_play, brief.agent_play
        verdict = playtest.verdict(final.patient_random_play, *stages)
        # For its canonical form: its offspring will lose the same idle rules.
        lean = _pruned(rules, playtest, job) if verdict.fitness > 0 else rules
    return Evaluation(verdict, _form(lean), new_play.fingerprint)


def _evaluate_offspring(job: Job, rules: GameRules) -> Evaluation:
    with ludemes.load(rules) as game:
        if game.warnings:
            return Evaluation(Verdict(Rejection.MALFORMED, game.warnings[0]))
        playtest, new_play = Playtest(game, size(rules), job.seed, job.standard), _NewPlay(job.known)
        verdict = playtest.verdict(*_screening(job, rules, new_play))
        screened = Evaluation(verdict, _form(rules), new_play.fingerprint, promise=playtest.promise)
        is_outdone = playtest.promise <= job.known.promise_to_beat([_form(rules)], {})
        lean = _pruned(rules, playtest, job) if verdict.viable and not (is_outdone or game.quirks) else rules
        if game.quirks:
            return Evaluation(Verdict(Rejection.MALFORMED, game.quirks[0]))
        if verdict.viable:
            verdict = _held_to_constraints(verdict, lean, playtest, job.constraints)
    if not verdict.viable:
        return replace(screened, verdict=verdict)
    if is_outdone:
        return replace(screened, verdict=_as_variant(verdict))
    if lists_a_move_twice(lean):
        detail = "two alternatives of an (or ...) offer the same move"
        return Evaluation(replace(verdict, reason=Rejection.MOVE_TWICE, detail=detail, fitness=0.0))
    if lean != rules:
        play, kept = _fingerprint(lean) or screened.fingerprint, kept_calls(rules, lean)
        screened = replace(
            screened, canonical_form=_form(lean), fingerprint=play, pruned=canonical(lean), kept=kept
        )
    return _compared(job, rules, lean, screened, playtest.evidence.transcripts)


@dataclass
class _NewPlay:
    """The stage that rejects a game with the fingerprint of an earlier one."""

    known: KnownGames
    fingerprint: str | None = None

    def __call__(self, test: Playtest) -> None:
        self.fingerprint = fingerprint(test.evidence.game)
        if self.known.has_play(self.fingerprint):
            raise Rejected(Rejection.SAME_PLAY, "as an earlier game")


def _screening(job: Job, rules: GameRules, new_play: _NewPlay) -> list[Callable[[Playtest], None]]:
    brief = BriefStages(job.constraints.brief, rules)
    return [
        screening.random_play,
        _require_no_quirk,
        screening.require_affordable,
        brief.random_play,
        new_play,
        lambda test: test.attack(attacks.copying),
        screening.first_look,
        partial(brief.agent_play, doubt=DOUBT),
        partial(screening.require_promise, cutoff=job.cutoff),
        screening.settle_doubts,
    ]


def _require_no_quirk(test: Playtest) -> None:
    if quirks := test.evidence.game.quirks:
        raise Rejected(Rejection.MALFORMED, quirks[0])


def _compared(
    job: Job, bred: GameRules, lean: GameRules, screened: Evaluation, games: Sequence[Transcript]
) -> Evaluation:
    """With its likeness to its relatives, and with a final's verdict unless it repeats one of them."""
    relatives, max_plies = job.known.relatives, job.judging.playtest.max_plies
    likeness = compare(lean, games, max_plies, relatives)
    forms = map(_form, (bred, lean, likeness.core))
    is_replay = screened.fingerprint is not None and job.known.has_play(screened.fingerprint)
    if is_replay or screened.promise <= job.known.promise_to_beat(forms, likeness.agreements):
        verdict = _as_variant(screened.verdict)
    else:
        verdict, strong_games = _contend(job, lean, likeness.core, screened.verdict, screened.promise)
        if verdict.viable and len(strong_games) >= FEWEST_STRONG_GAMES:
            # Weak players make use of rules that strong ones have no need of.
            likeness = compare(lean, strong_games, max_plies, relatives, likeness)
    verdict = replace(verdict, fuel=verdict.fuel + likeness.fuel)
    core = None if likeness.core == lean else canonical(likeness.core)
    return replace(screened, verdict=verdict, core=core, agreements=likeness.agreements)


def _as_variant(verdict: Verdict) -> Verdict:
    return replace(verdict, reason=Rejection.VARIANT, detail="of an earlier game")


def _form(rules: GameRules) -> str:
    return canonical_form(to_syntax(rules))


def _contend(
    job: Job, rules: GameRules, core: GameRules, screened: Verdict, promise: float
) -> tuple[Verdict, list[Transcript]]:
    """A final costs dozens of screenings, so it is only for a game that may win the cell of its `core`."""
    challenge = job.incumbents.challenge(core, screened.metrics, job.labels(canonical(core), screened))
    if promise < challenge.promise:
        detail = f"fitness is {promise:.3f} at a first look, and its cell asks for {challenge.promise:.3f}"
        return replace(screened, reason=Rejection.OUTCLASSED, detail=detail), []
    last, strong_games = _measure_finalist(replace(job, rival=min(job.rival, challenge.fitness)), rules)
    return replace(last, fuel=screened.fuel + last.fuel), strong_games


def _measure_finalist(job: Job, rules: GameRules) -> tuple[Verdict, list[Transcript]]:
    """The game as it will be written, in games that had no part in choosing it, and the strongest of those."""
    with ludemes.load(rules) as game:
        playtest = Playtest(game, size(rules), derive_seed(job.seed, "final"), job.standard)
        brief = BriefStages(job.constraints.brief, rules)
        finalist_play = partial(final.finalist_play, rival=job.rival)
        verdict = playtest.verdict(screening.random_play, finalist_play, brief.agent_play)
        strong_games = [each.transcript for each in playtest.evidence.strong_play if each.transcript]
        return Verdict(Rejection.MALFORMED, game.quirks[0]) if game.quirks else verdict, strong_games


def _held_to_constraints(
    verdict: Verdict, lean: GameRules, playtest: Playtest, constraints: Constraints
) -> Verdict:
    """Breeding saw to the text, but what it saw may have been idle."""
    if misses := constraints.misses(lean):
        return replace(verdict, reason=Rejection.OFF_BRIEF, detail=f"{misses[0]}, once pruned")
    is_pinned = constraints.frozen or constraints.required
    if is_pinned and (dead := dead_text(lean, constraints, _sample(playtest), PRUNING_SEARCH)):
        return replace(verdict, reason=Rejection.DEAD_RULE, detail=dead)
    return verdict


def _pruned(rules: GameRules, playtest: Playtest, job: Job) -> GameRules:
    allows = partial(job.constraints.allows, rules)
    return without_dead_parts(rules, _sample(playtest), PRUNING_SEARCH, allows)


def _sample(playtest: Playtest) -> Sample:
    budget, evidence = playtest.budget, playtest.evidence
    scripts = evidence.transcripts[:PRUNING_SCRIPTS]
    return Sample(evidence.game, scripts, 2 * budget.random_games, budget.max_plies, PRUNING_FUEL)


def _fingerprint(rules: GameRules) -> str | None:
    with suppress(PlayError), ludemes.load(rules) as game:
        return fingerprint(game)
    return None
