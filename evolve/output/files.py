"""A run's games/*.lud and results.csv. Both follow from run.db alone."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from evolve.candidates import Candidate
from evolve.output.folder import GAMES, WITHDRAWN, write_table
from evolve.output.formats import csv_text, lud_text, ludii_safe
from evolve.output.judges import reviewed_games
from evolve.output.records import best_twins, closest_seed_of, columns, from_rules, game_file, record
from evolve.output.store import Store
from evolve.saving import write_whole

_MOST_NAMED = 12
_SCORES = re.compile(rb'(\(description\s+")Fitness [^"]*')


def write_game(folder: Path, store: Store, game: Candidate, name_repeats: bool = True) -> None:
    """Its traits are kept, so that the table of a long run can be written in moments when the run is stopped."""
    store.keep_traits(game.number, from_rules(store, game))
    write_whole(folder / game_file(game), game_text(store, game, name_repeats))


def game_text(store: Store, game: Candidate, name_repeats: bool = True) -> str:
    """A game's file, with its parents and scores as Ludii metadata."""
    return lud_text(replace(game.rules, name=game.label), _scores(game), _credits(store, game), name_repeats)


def _scores(game: Candidate) -> str:
    scores = ", ".join(f"{name} {value:g}" for name, value in game.verdict.metrics.items())
    return f"Fitness {game.verdict.fitness:g}: {scores}."


def _credits(store: Store, game: Candidate) -> str:
    def names(numbers: Iterable[int]) -> str:
        return " and ".join(ludii_safe(store.candidate(number).label) for number in numbers)

    sentences = [f"Bred from {names(game.proposal.parents)}."]
    if live := game.live_seeds(store.seeds()):
        sentences.append(f"It has live rules from {names(live)}.")
    if not game.is_traced:
        sentences.append(f"Where its {'other ' if live else ''}rules came from was not recorded.")
    sentences.append(f"Its closest seed is {names([closest_seed_of(store, game).number])}.")
    if nearest := game.evaluation.nearest:
        sentences.append(f"The nearest known game is {ludii_safe(nearest)}.")
    return " ".join(sentences)


def revise_games(folder: Path, store: Store, warn: Callable[[str], None], name_repeats: bool = True) -> None:
    """Brings the files of an earlier judge's games into line with the store. A user's edits to them stay."""
    moved = []
    for game in reviewed_games(store):
        file = folder / game_file(game)
        if game.is_new_game:
            _put_scores(file, game, warn)
        elif not file.exists():
            file.parent.mkdir(exist_ok=True)
            if (written := folder / GAMES / file.name).exists():
                written.rename(file)
            else:
                write_game(folder, store, game, name_repeats)
            moved.append(f"{game.label} ({game.verdict.reason})")
    if moved:
        names = ", ".join(moved[:_MOST_NAMED]) + ", ..." * (len(moved) > _MOST_NAMED)
        warn(
            f"the present judge rejects {len(moved)} of the written games, now in {folder / WITHDRAWN}: {names}."
        )


def _put_scores(file: Path, game: Candidate, warn: Callable[[str], None]) -> None:
    with suppress(FileNotFoundError):
        old = file.read_bytes()
        if (new := _SCORES.sub(lambda found: found[1] + _scores(game).encode(), old)) != old:
            try:
                write_whole(file, new)
            except PermissionError:
                warn(f"{file} is in use or read-only, and still has the earlier judge's scores.")


def write_results(folder: Path, store: Store, warn: Callable[[str], None], name_repeats: bool = True) -> None:
    """Writes the table of new games, best first, and any of their files that is missing."""
    for game in store.each_new_game():
        if not (folder / game_file(game)).exists():
            write_game(folder, store, game, name_repeats)
    names, best = columns(store.each_new_game()), best_twins(store.each_new_game())
    rows = (map(record(store, game, best).get, names) for game in store.each_new_game())
    write_table(folder, csv_text(names, rows), warn)
