"""A run's candidates as flat records. results.csv and the report show the same ones."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

from evolve.candidates import Candidate
from evolve.errors import RunError
from evolve.judge.metrics import METRICS
from evolve.judge.verdict import Verdict
from evolve.output.folder import DATABASE, GAMES, WITHDRAWN
from evolve.output.judges import turn_back
from evolve.output.rows import flaws_text
from evolve.output.store import Store
from evolve.similarity import closest_seed
from ludemes import LudemeError, Refused
from ludemes.analysis import Mechanisms, mechanisms, tiling
from ludemes.catalogue import to_line
from ludemes.errors import as_path
from ludemes.variation import game_parts

COLUMNS = (
    "name",
    "file",
    "fitness",
    "parents",
    "family",
    "closest_seed",
    "live_seeds",
    "candidate",
    "tiling",
    "board",
    *Mechanisms._fields,
)
_NOVELTY = ("novelty", "nearest_known", "variant_of")
_SPREAD = ("low", "high", "games")
RESERVED = {
    *COLUMNS,
    *_NOVELTY,
    *(f"{name}_{part}" for name in ("fitness", *METRICS) for part in _SPREAD),
    *(
        "status",
        "reason",
        "detail",
        "stage",
        "flaws",
        "player",
        "review",
        "mother",
        "father",
        "operators",
        "text",
    ),
}
"""The keys of a record besides the metrics, which a user's descriptor may not take."""


def records(
    folder: str | PathLike[str], *, all_candidates: bool = False, judge: int | None = None
) -> list[dict[str, Any]]:
    """Reads a run as flat records, such as `pandas.DataFrame` takes. The run may still be going.

    Args:
        folder: The output folder of a run.
        all_candidates: Whether to give the seeds and every offspring, in the order of their numbers.
        judge: The version of an earlier judge, to read a run that was judged again as that judge left it.

    Returns:
        By default the written games, best first. All have the same keys, which include the columns of results.csv.

    Raises:
        RunError: If the folder holds no run, or a damaged one.
        ValueError: If that judge never had the run.

    Examples:
        >>> import evolve
        >>> brief = {"seed_games": "seeds/squava.lud", "offspring": 1, "workers": 1, "limits.min_duration": 99}
        >>> folder = evolve.evolve("runs/quickstart.toml", settings=brief)
        >>> seed, *offspring = evolve.records(folder, all_candidates=True)
        >>> seed["name"], seed["status"]
        ('Squava', 'seed')
    """
    with snapshot(as_path(folder, "the path of a run's folder")) as store:
        if judge is not None:
            turn_back(store, judge)
        chosen = list(store.candidates()) if all_candidates else store.new_games()
        blank, best = dict.fromkeys(columns(chosen)), best_twins(store.each_new_game())
        return [blank | record(store, candidate, best) for candidate in chosen]


def snapshot(folder: Path) -> Store:
    """The run in a folder, as it stands now."""
    return Store.copy_of(database(folder))


def database(folder: Path) -> Path:
    if not (folder / DATABASE).is_file():
        problem = f"holds no {DATABASE}" if folder.is_dir() else "is not a folder"
        raise RunError(f"{folder} {problem}. Name the output folder of a run, such as runs/quickstart-001.")
    return folder / DATABASE


def columns(candidates: Iterable[Candidate]) -> list[str]:
    """Those of results.csv. A user's own metrics follow the built-in ones, and their descriptors come last."""
    metrics, labels = dict.fromkeys(METRICS), dict[str, None]()
    for each in candidates:
        metrics |= dict.fromkeys(each.verdict.metrics)
        labels |= dict.fromkeys(each.evaluation.labels)
    return [*COLUMNS, *figure_columns(metrics), *_NOVELTY, *labels]


def figure_columns(metrics: Collection[str]) -> list[str]:
    return [
        *metrics,
        *(f"{name}_{part}" for name in ("fitness", *metrics) if name != "size" for part in _SPREAD),
    ]


def figures(verdict: Verdict) -> dict[str, float]:
    """The metrics, and the interval of each that was sampled."""
    sampled = {name: estimate for name, estimate in verdict.estimates.items() if estimate.games}
    spreads = {f"{name}_{part}": getattr(sampled[name], part) for name in sampled for part in _SPREAD}
    return {**verdict.metrics, **spreads}


def best_twins(games: Iterable[Candidate]) -> dict[str, str]:
    """The name of the one game that counts as new in each group, given the written games with the best first."""
    best: dict[str, str] = {}
    for game in games:
        best.setdefault(game.group, game.label)
    return best


def folded_under(game: Candidate, best: Mapping[str, str]) -> str | None:
    """The known game of which it is a variant, or its best twin. That can change while a run goes on."""
    if game.is_new_game or game.evaluation.variant_of:
        name = best.get(game.group, game.group)
        return None if name == game.label else name
    return None


def record(store: Store, candidate: Candidate, best: Mapping[str, str]) -> dict[str, Any]:
    """It leaves out the columns that have no value. `best` is from `best_twins`."""
    proposal, verdict = candidate.proposal, candidate.verdict
    mother, father = (*proposal.parents, None, None)[:2]
    described = store.traits(candidate.number) or from_rules(store, candidate)
    if described and not (candidate.is_seed or proposal.origins):
        described["live_seeds"] = ""  # What format 1 kept of them was a guess.
    return {
        **figures(verdict),
        **candidate.evaluation.labels,
        **described,
        "name": candidate.label,
        "file": game_file(candidate) if candidate.is_new_game or candidate.is_withdrawn else None,
        "fitness": verdict.fitness,
        "parents": "; ".join(store.candidate(number).label for number in proposal.parents),
        "family": store.candidate(proposal.family).label,
        "candidate": candidate.number,
        "novelty": candidate.evaluation.novelty,
        "nearest_known": candidate.evaluation.nearest,
        "variant_of": folded_under(candidate, best),
        "status": status(candidate),
        "reason": verdict.reason and verdict.reason.value,
        "detail": verdict.detail,
        "stage": verdict.stage.value,
        "flaws": flaws_text(verdict.flaws),
        "player": verdict.player or None,
        "review": candidate.review and candidate.review.value,
        "mother": mother,
        "father": father,
        "operators": "; ".join(proposal.operators),
        "text": proposal.text and candidate.text,
    }


def game_file(game: Candidate) -> str:
    return f"{WITHDRAWN if game.is_withdrawn else GAMES}/{game.label}.lud"


def closest_seed_of(store: Store, game: Candidate) -> Candidate:
    """The seed that it is most like, which need not be an ancestor.

    A written game keeps the one that its file names, even if this version would measure likeness otherwise.
    """
    seeds, kept = store.seeds(), store.traits(game.number) or {}
    named = [seed for seed in seeds if seed.label == kept.get("closest_seed")]
    if len(named) == 1:
        return named[0]
    return seeds[closest_seed(game.text, [seed.text for seed in seeds])]


def traits(game: Candidate) -> dict[str, str]:
    """Its board and its mechanisms."""
    board = game_parts.board(game.rules)
    return {"tiling": tiling(board), "board": to_line(board), **mechanisms(game.rules)._asdict()}


def status(candidate: Candidate) -> str:
    return "seed" if candidate.is_seed else "written" if candidate.is_new_game else "rejected"


def from_rules(store: Store, candidate: Candidate) -> dict[str, str]:
    """A rejected candidate may have no rules that can be read."""
    if candidate.proposal.text is not None:
        with suppress(LudemeError, Refused):
            live = "; ".join(store.candidate(seed).label for seed in candidate.live_seeds(store.seeds()))
            closest = closest_seed_of(store, candidate).label
            return {"closest_seed": closest, "live_seeds": live, **traits(candidate)}
    return {}
