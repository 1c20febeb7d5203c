"""From a run's folder to its page."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from evolve.candidates import Candidate
from evolve.output.files import game_text
from evolve.output.folder import REPORT, sole_report
from evolve.output.records import database, snapshot
from evolve.run.resuming import stored_config
from evolve.saving import write_whole
from evolve.workers.local import Workers
from ludogen import player
from ludogen.player import embedding
from ludogen.report import dossier
from ludogen.report.overview import Tracker, overview

MOST_PLAYABLE = 500
"""Written games that get a picture, English rules and a player, at about 17 kB each. The fittest come first."""
_PARTS = (
    "run", "cards", "gallery", "plots", "funnel", "map", "search", "source", "metrics", "family", "sample", "game",
    "routes",
)  # fmt: skip


def write_report(folder: Path, worker_count: int, track: Tracker = lambda items, _: items) -> Path:
    """The page follows from run.db alone, so it is the same in any folder and with any number of workers."""
    with sole_report(database(folder).parent):
        write_whole(folder / REPORT, _page(_data(folder, worker_count, track)))
    return folder / REPORT


def _data(folder: Path, worker_count: int, track: Tracker) -> str:
    with snapshot(folder) as store, Workers(worker_count) as workers:
        config, candidates = stored_config(store, folder), list(store.candidates())
        playable = [each for each in candidates if each.is_seed] + store.new_games()[:MOST_PLAYABLE]

        def start(game: Candidate, is_playable: bool) -> dossier.Pending:
            lud = game_text(store, game, config.variation.link_repeats) if game.is_new_game else None
            parents = tuple(candidates[number] for number in game.proposal.parents)
            order = dossier.Order(game, parents, lud, config.seed, config.playtest.max_plies, is_playable)
            return workers.submit(partial(dossier.compile_dossier, order), partial(dossier.lost, order))

        pending = {game.number: start(game, True) for game in track(playable, "writing out games")}
        summary = overview(store, candidates, config, pending.keys(), track)
        for number in track([game["number"] for game in summary["games"]], "writing out their kin"):
            pending[number] = pending.get(number) or start(candidates[number], False)
        numbers = track(list(pending), "drawing games")
        blocks = [player.data_block(f"game-{number}", pending[number].result()) for number in numbers]
    return "\n".join([player.data_block("run", summary), *blocks])


def _page(data: str) -> str:
    parts = [embedding.asset("dom.js"), *(_asset(f"{part}.js") for part in _PARTS)]
    style, scripts = player.style() + _asset("report.css"), [player.script(), embedding.bundle(parts)]
    return embedding.document("ludogen run", style, _asset("body.html") + data, scripts)


def _asset(name: str) -> str:
    return embedding.asset(name, "ludogen.report")
