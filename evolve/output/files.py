"""A run's games/*.lud and results.csv. Both follow from run.db alone."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from evolve.candidates import Candidate
from evolve.output.folder import write_table
from evolve.output.formats import csv_text, lud_text, ludii_safe
from evolve.output.records import closest_seed_of, columns, from_rules, game_file, record
from evolve.output.store import Store
from evolve.saving import write_whole


def write_game(folder: Path, store: Store, game: Candidate, name_repeats: bool = True) -> None:
    """Its traits are kept, so that the table of a long run can be written in moments when the run is stopped."""
    store.keep_traits(game.number, from_rules(store, game))
    write_whole(folder / game_file(game), game_text(store, game, name_repeats))


def game_text(store: Store, game: Candidate, name_repeats: bool = True) -> str:
    """A game's file, with its parents and scores as Ludii metadata."""
    scores = ", ".join(f"{name} {value:g}" for name, value in game.verdict.metrics.items())
    description = f"Fitness {game.verdict.fitness:g}: {scores}."
    return lud_text(replace(game.rules, name=game.label), description, _credits(store, game), name_repeats)


def _credits(store: Store, game: Candidate) -> str:
    def names(numbers: Iterable[int]) -> str:
        return " and ".join(ludii_safe(store.candidate(number).label) for number in numbers)

    sentences = [f"Bred from {names(game.proposal.parents)}."]
    if live := game.live_seeds(store.seeds()):
        sentences.append(f"It has live rules from {names(live)}.")
    if not game.is_traced:
        sentences.append(f"Where its {'other ' if live else ''}rules came from was not recorded.")
    sentences.append(f"Its closest seed is {names([closest_seed_of(store, game).number])}.")
    return " ".join(sentences)


def write_results(folder: Path, store: Store, warn: Callable[[str], None], name_repeats: bool = True) -> None:
    """Writes the table of new games, best first, and any of their files that is missing."""
    for game in store.each_new_game():
        if not (folder / game_file(game)).exists():
            write_game(folder, store, game, name_repeats)
    names = columns(store.each_new_game())
    rows = (map(record(store, game).get, names) for game in store.each_new_game())
    write_table(folder, csv_text(names, rows), warn)
