"""From a run's folder to its page."""

from __future__ import annotations

from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

from evolve.candidates import Candidate
from evolve.output.files import game_text
from evolve.output.folder import REPORT, sole_report
from evolve.output.records import database, snapshot
from evolve.run.known_games import known_games
from evolve.run.resuming import stored_config
from evolve.saving import write_whole
from evolve.workers.local import Workers
from ludogen.pages import FOR_GAMES, assemble
from ludogen.player.payloads import script
from ludogen.player.strengths import contest_fuels
from ludogen.report import details
from ludogen.report.novelty import nearest_text
from ludogen.report.overview import Tracker, overview
from ludogen.sharing.page import FOR_SHARING, blank_page

MOST_PLAYABLE = 500
"""Written games that get a picture, English rules and a player, at about 19 kB each. The fittest come first."""
MOST_FLAWED = 20
"""Rejected games that get the same, so that their flaws can be watched. Those that were once written come first."""
MOST_VARIANTS = 8
"""Variants that played well and get the same. The fittest come first."""
MOST_DRAWN = 1000
"""Other games, such as rejected parents, that get a picture and English rules."""
_SCRIPTS = (
    "run",
    "favourites",
    "novelty",
    "cards",
    "gallery",
    "funnel",
    "map",
    "search",
    "metrics",
    "family",
    "sample",
    "flaws",
    "game",
    "routes",
)
_ASSETS = (
    *FOR_GAMES,
    *FOR_SHARING,
    "report/body.html",
    "report/report.css",
    *(f"report/{name}.js" for name in _SCRIPTS),
)


def write_report(folder: Path, worker_count: int, track: Tracker = lambda items, _: items) -> Path:
    """The page follows from run.db alone, so it is the same in any folder and with any number of workers."""
    with sole_report(database(folder).parent):
        data = _data(folder, worker_count, track)
        library = script(part["player"] for part in data.values() if "player" in part)
        write_whole(
            folder / REPORT,
            assemble("ludogen run", _ASSETS, data | {"page": blank_page(library)}, library=library),
        )
    return folder / REPORT


def _data(folder: Path, worker_count: int, track: Tracker) -> dict[str, Any]:
    with snapshot(folder) as store, Workers(worker_count) as workers:
        config, candidates = stored_config(store, folder), list(store.candidates())
        seeds, fittest = [each for each in candidates if each.is_seed], store.new_games()[:MOST_PLAYABLE]
        library = known_games(store)
        fuels = dict(
            zip((each.number for each in fittest + seeds), contest_fuels(len(fittest + seeds)), strict=True)
        )

        def start(game: Candidate, is_playable: bool, is_drawn: bool = True) -> Future[dict[str, Any]]:
            lud = game_text(store, game, config.variation.link_repeats) if game.is_new_game else None
            mother = None if game.is_seed else candidates[game.proposal.parents[0]]
            contest = fuels.get(game.number, 0) if is_playable else None
            nearest = nearest_text(game, seeds, library) if game.is_new_game else None
            job = details.GameJob(
                game, mother, lud, config.seed, config.playtest.max_plies, contest, nearest, is_drawn
            )
            return workers.submit(partial(details.prepare, job), partial(details.lost, job))

        pending = {game.number: start(game, True) for game in track(seeds + fittest, "writing out games")}
        summary = overview(store, candidates, config, track)
        kin = [candidates[game["number"]] for game in summary["games"] if game["number"] not in pending]
        flawed = [game.number for game in kin if game.is_withdrawn]
        flawed += [game.number for game in kin if game.verdict.flaws and not game.name]
        variants = sorted(
            (game for game in kin if game.is_good_variant), key=lambda game: -game.verdict.fitness
        )
        playable = {*pending, *flawed[:MOST_FLAWED], *(game.number for game in variants[:MOST_VARIANTS])}
        drawn = {*playable, *(game.number for game in kin[:MOST_DRAWN])}
        for game in track(kin, "writing out their kin"):
            pending[game.number] = start(game, game.number in playable, game.number in drawn)
        parts = {number: pending[number].result() for number in track(list(pending), "drawing games")}
        for entry in summary["games"]:
            number = entry["number"]
            entry |= {
                "isPlayable": number in playable,
                "isDrawn": number in drawn,
                "words": parts[number].pop("words", ""),
            }
        return {"run": summary} | {f"game-{number}": part for number, part in parts.items()}
