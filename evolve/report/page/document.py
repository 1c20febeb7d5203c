"""From a run's folder to its page."""

from __future__ import annotations

import tomllib
from functools import partial
from importlib.resources import files
from pathlib import Path
from string import Template

from pydantic import ValidationError

from evolve import play
from evolve.config import Config
from evolve.errors import RunError
from evolve.play import embedding
from evolve.report.files import game_text
from evolve.report.page import dossier
from evolve.report.page.overview import overview
from evolve.report.records import snapshot
from evolve.run.folder import DATABASE, REPORT, write_whole
from evolve.run.store import Store
from evolve.run.workers import Workers
from evolve.search.candidates import Candidate

MOST_PLAYABLE = 500
"""Written games that get a picture, English rules and a player, at about 17 kB each. The fittest come first."""
_PARTS = (
    "run", "cards", "gallery", "plots", "funnel", "map", "search", "source", "metrics", "family", "sample", "game",
    "routes",
)  # fmt: skip


def write_report(folder: Path, worker_count: int) -> Path:
    """The page follows from run.db alone, so it is the same in any folder and with any number of workers."""
    with snapshot(folder) as store, Workers(worker_count) as workers:
        config, candidates = _config(store, folder), list(store.candidates())
        playable = [each for each in candidates if each.is_seed] + store.finds()[:MOST_PLAYABLE]

        def start(game: Candidate, is_playable: bool) -> dossier.Pending:
            lud = game_text(store, game, config.variation.link_repeats) if game.is_find else None
            parents = tuple(candidates[number] for number in game.proposal.parents)
            order = dossier.Order(game, parents, lud, config.seed, config.playtest.max_plies, is_playable)
            return workers.submit(partial(dossier.compile_dossier, order), partial(dossier.lost, order))

        pending = {game.number: start(game, True) for game in playable}
        summary = overview(store, candidates, config, pending.keys())
        for number in (game["number"] for game in summary["games"]):
            pending[number] = pending.get(number) or start(candidates[number], False)
        blocks = [play.data_block(f"game-{number}", each.result()) for number, each in pending.items()]
    write_whole(folder / REPORT, _page("\n".join([play.data_block("run", summary), *blocks])))
    return folder / REPORT


def _page(data: str) -> str:
    parts = [embedding.asset("dom.js"), *(_asset(f"{part}.js") for part in _PARTS)]
    scripts = [play.script(), '(() => {\n"use strict";\n' + "\n".join(parts) + "})();\n"]
    return Template(_asset("page.html")).substitute(
        policy=play.policy(scripts),
        style=play.style() + _asset("report.css"),
        data=data,
        scripts="".join(f"<script>{script}</script>" for script in scripts),
    )


def _config(store: Store, folder: Path) -> Config:
    try:
        return Config.model_validate(tomllib.loads(store.meta()["config"]))
    except (KeyError, tomllib.TOMLDecodeError, ValidationError):
        raise RunError(
            f"{folder / DATABASE} has no config that this ludogen can read. Use the version that made the run."
        ) from None


def _asset(name: str) -> str:
    return (files("evolve.report.page") / "assets" / name).read_text(encoding="utf-8")
