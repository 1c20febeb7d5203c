"""The run as a whole, as the page takes it."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple
from heapq import nlargest
from typing import Any, Protocol, TypeVar

import networkx as nx

from evolve.brief import demand_in
from evolve.candidates import Candidate, Review
from evolve.chance import digest
from evolve.config import Config
from evolve.config.favourites import carried_settings
from evolve.config.schema import ALGORITHM_KEYS
from evolve.judge import VERSION
from evolve.judge.estimates import Estimate
from evolve.judge.metric import Metric
from evolve.judge.metrics import METRICS
from evolve.judge.verdict import Rejection, Stage
from evolve.output.judges import judge_of
from evolve.output.records import best_twins, closest_seed_of, folded_under, status, traits
from evolve.output.store import Store
from evolve.plug_ins.identity import Described, recorded, recorded_metrics
from evolve.search.algorithms import strategy_for
from evolve.search.archive import Archive
from evolve.search.map_elites import MapElites
from evolve.search.nsga2 import Nsga2
from evolve.search.taste import Taste
from ludemes.variation import CROSSOVERS, MUTATIONS, TuningKind

MOST_SPECKS = 4000
"""Rejected games in the chart of fitness. A longer run shows an even sample of them."""
MOST_FOLDED = 300
"""Variants and unwritten twins that played well, and are listed under their games."""
_TESTS: dict[Stage | None, str] = {
    None: "Reading the rules",
    Stage.NONE: "Compiling",
    Stage.RANDOM_PLAY: "Random play",
    Stage.AGENT_PLAY: "Play between agents",
    Stage.FINAL: "The final playtest",
}
"""None stands for the screening that needs no worker."""
_ATTACKS = (
    Rejection.COPYING,
    Rejection.GREED,
    Rejection.WINNING_OPENING,
    Rejection.STALLING,
    Rejection.SOLVED,
)

T = TypeVar("T")


class Tracker(Protocol):
    def __call__(self, items: Sequence[T], doing: str, /) -> Iterable[T]:
        """The same items. It shows how many have been taken."""


def overview(store: Store, candidates: Sequence[Candidate], config: Config, track: Tracker) -> dict[str, Any]:
    offspring = [each for each in candidates if not each.is_seed]
    meta = store.meta()
    own_metrics = recorded_metrics(meta)
    search, kept = _search(candidates, config, own_metrics, track)
    named = [each.number for each in candidates if each.name]
    variants = [each for each in offspring if each.is_good_variant and each.evaluation.variant_of]
    named += [each.number for each in nlargest(MOST_FOLDED, variants, key=lambda each: each.verdict.fitness)]
    shown = [candidates[number] for number in _with_ancestors(sorted({*named, *kept}), candidates)]
    best = best_twins(store.each_new_game())
    taste = Taste(config.taste) if config.taste else None
    specks = [
        [each.number, each.verdict.fitness]
        for each in offspring
        if each.verdict.fitness and not each.is_new_game
    ]
    return {
        "version": meta.get("ludogen"),
        "isOutdated": judge_of(store) < VERSION,
        "seed": str(config.seed),
        "candidates": len(candidates),
        "evaluated": sum(each.evaluated for each in offspring),
        "planned": config.offspring,
        "brief": config.brief.in_words(),
        "demands": Counter(filter(None, (demand_in(each.verdict.detail) for each in offspring))).most_common(
            3
        ),
        "settings": carried_settings(config),
        "metrics": _metrics(shown, config, own_metrics),
        "games": [_game(store, each, best, taste) for each in track(shown, "tracing descent")],
        "specks": specks[:: len(specks) // MOST_SPECKS + 1],
        "growth": _growth(offspring, config.search.descriptors),
        "funnel": _funnel(offspring),
        "operators": _operators(offspring, recorded(meta, "operator")),
        "search": search,
    }


def _with_ancestors(numbers: Sequence[int], candidates: Sequence[Candidate]) -> list[int]:
    # Most candidates have no child, and are left out of the graph.
    wanted = {*numbers, *(parent for each in candidates for parent in each.proposal.parents)}
    to_parents = nx.DiGraph({number: candidates[number].proposal.parents for number in wanted})
    return sorted(number for generation in nx.bfs_layers(to_parents, numbers) for number in generation)


def _game(store: Store, game: Candidate, best: Mapping[str, str], taste: Taste | None) -> dict[str, Any]:
    proposal, verdict = game.proposal, game.verdict
    return {
        "number": game.number,
        "name": game.label,
        "id": digest(game.text),
        "taste": taste and round(taste.liking(game.text), 3),
        "status": status(game),
        "flaw": verdict.reason and f"{verdict.reason.meaning} ({verdict.detail})".removesuffix(" ()"),
        "isOutdated": game.review is Review.OUTDATED,
        "isWithdrawn": game.is_withdrawn,
        "player": verdict.player,
        "parents": proposal.parents,
        "operators": proposal.operators,
        "family": proposal.family,
        "closest": closest_seed_of(store, game).number,
        "novelty": game.evaluation.novelty,
        "nearest": game.evaluation.nearest,
        "variantOf": folded_under(game, best) if game.is_good_variant or game.is_new_game else None,
        "live": game.live_seeds(store.seeds()),
        "isTraced": game.is_traced,
        "origins": [[*origin, count] for origin, count in Counter(filter(None, game.origins)).most_common()],
        "estimates": {name: astuple(estimate) for name, estimate in verdict.estimates.items()},
        "fitness": verdict.fitness,
        "labels": list(game.evaluation.labels.items()),
        **traits(game),
    }


def _metrics(games: Sequence[Candidate], config: Config, own: Sequence[Metric]) -> list[dict[str, Any]]:
    """The weightiest first, and then the user's own. run.db holds no target for one that came after the run."""
    stored = config.model_dump(exclude_unset=True).get("weights", {})
    known = [metric for metric in config.metrics() if metric.name in stored]
    found: list[dict[str, Any]] = [
        {"name": "fitness", "meaning": "All the measures in one score", "isShare": True}
    ]
    for metric in sorted(known, key=lambda metric: -metric.weight):
        entry = {"name": metric.name, "meaning": METRICS[metric.name].summary}
        found.append(entry | {"target": metric.target, "isShare": not metric.proportional})
    listed = {metric.name for metric in known}
    targets = {metric.name: metric.target for metric in own if all(map(math.isfinite, metric.target))}
    others = dict.fromkeys(name for game in games for name in game.verdict.metrics if name not in listed)
    return found + [
        {"name": name, "meaning": "", "target": targets.get(name), "isShare": False} for name in others
    ]


def _growth(offspring: Sequence[Candidate], descriptors: Sequence[str]) -> list[tuple[int, int, float]]:
    """Each game that changed the QD score, with the coverage and the score after it."""
    archive = Archive(descriptors)
    return [
        (each.number, archive.coverage, round(archive.qd_score, 3)) for each in offspring if archive.add(each)
    ]


def _funnel(offspring: Sequence[Candidate]) -> list[dict[str, Any]]:
    """Each test in order, with the offspring that it stopped. Attacks follow the stage in which they were made."""
    stopped: dict[tuple[Stage | None, bool], Counter[Rejection]] = defaultdict(Counter)
    for each in offspring:
        if reason := each.verdict.reason:
            stopped[each.verdict.stage if each.evaluated else None, reason in _ATTACKS][reason] += 1
    return [
        {
            "test": "Attacks" if is_attack else test,
            "reasons": [
                [reason, count, reason.meaning] for reason, count in stopped[stage, is_attack].most_common()
            ],
        }
        for stage, test in _TESTS.items()
        for is_attack in (False, True)
        if not is_attack or stopped[stage, is_attack]
    ]


def _operators(offspring: Sequence[Candidate], own: Described) -> list[dict[str, Any]]:
    """An offspring counts once for each operator that had a part in it."""
    wordings = {name: each.wording for name, each in (MUTATIONS | CROSSOVERS).items()}
    wordings |= {kind.value: kind.wording for kind in TuningKind}
    wordings |= {name: str(entry.get("wording") or "") for name, entry in own.items()}
    bad = Counter(
        each.proposal.operators[0] for each in offspring if each.verdict.reason is Rejection.BAD_OUTPUT
    )
    bred = Counter(name for each in offspring for name in set(each.proposal.operators))
    written = Counter(name for each in offspring if each.is_new_game for name in set(each.proposal.operators))
    return [
        {
            "name": name,
            "meaning": wordings.get(name, ""),
            "bred": bred[name],
            "isOwn": name in own,
            "badOutput": bad[name],
            "written": written[name],
            "share": astuple(share.rounded()),
        }
        for name in sorted(bred, key=lambda name: (-written[name], -bred[name], name))
        if (share := Estimate.share(written[name], bred[name]))
    ]


def _search(
    candidates: Sequence[Candidate], config: Config, own_metrics: Sequence[Metric], track: Tracker
) -> tuple[dict[str, Any], list[int]]:
    """The map or the front as the run left it, and the games in it. No plug-in is run."""
    search = config.search
    found: dict[str, Any] = {"algorithm": search.algorithm, "descriptors": search.descriptors}
    if search.algorithm not in ALGORITHM_KEYS:
        return found | {"isOwn": True}, []
    strategy = strategy_for(config, own_metrics)
    if all(each.is_seed for each in candidates) or not isinstance(strategy, MapElites | Nsga2):
        return found, []
    for candidate in track(candidates, "retracing the search"):
        strategy.tell(candidate)
    if isinstance(strategy, MapElites):
        elites = {elite.number: cell for cell, elite in strategy.elites.items()}
        return found | {"elites": list(elites.items())}, list(elites)
    front = sorted(member.number for member in strategy.front)
    return found | {"objectives": search.objectives, "front": front}, front
