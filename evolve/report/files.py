"""games/*.lud and results.csv. Both follow from run.db alone."""

from __future__ import annotations

import csv
import io
import re
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from pathlib import Path

from evolve.fitness.metrics import METRICS
from evolve.novelty.kinship import Kinship, live_seeds
from evolve.novelty.tiling import tiling
from evolve.run.folder import GAMES, RESULTS, write_whole
from evolve.run.store import Store
from evolve.search.candidates import Candidate, rules_of
from evolve.search.mechanisms import Mechanisms, mechanisms
from ludemes.catalogue import to_line, to_syntax, to_text
from ludemes.syntax import format_node
from ludemes.syntax.nodes import Braces, Call, Text
from ludemes.variation import anatomy
from ludemes.variation.writing import with_defines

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
_SPREAD = ("low", "high", "games")


def game_file(find: Candidate) -> str:
    return f"{GAMES}/{find.label}.lud"


def write_game(folder: Path, store: Store, find: Candidate, name_repeats: bool = True) -> None:
    """Writes a game, with its parents and scores as Ludii metadata."""
    parents = " and ".join(map(ludii_safe, _parents(store, find)))
    scores = ", ".join(f"{name} {value:g}" for name, value in find.verdict.metrics.items())
    closest, live = _kin(store, find)
    kin = f"Its closest seed is {ludii_safe(closest)}."
    kin += f" It has live rules from {' and '.join(map(ludii_safe, live))}." if live else ""
    info = {
        "description": f"Fitness {find.verdict.fitness:g}: {scores}.",
        "source": f"Bred from {parents}, in the family of {ludii_safe(_family(store, find))}. {kin}",
        "author": "ludogen",
    }
    items = tuple(Call(head, (Text(text),)) for head, text in info.items())
    metadata = format_node(Call("metadata", (Call("info", (Braces(items),)),)))
    game = (with_defines if name_repeats else to_text)(replace(find.rules, name=find.label))
    extras = anatomy.beyond_ludii(find.rules)
    notes = "".join(f"// Ludii cannot open this game: '{form}' is ludogen's own ludeme.\n" for form in extras)
    write_whole(folder / game_file(find), f"{notes}{game.rstrip()}\n\n{metadata.rstrip()}\n")


def write_results(folder: Path, store: Store, name_repeats: bool = True) -> None:
    """Writes the table of new games, best first, and any of their files that is missing."""
    table = io.StringIO()
    finds = store.finds()
    metrics = dict.fromkeys([*METRICS, *(name for find in finds for name in find.verdict.metrics)])
    spreads = [f"{name}_{part}" for name in ("fitness", *metrics) if name != "size" for part in _SPREAD]
    writer = csv.DictWriter(table, [*COLUMNS, *metrics, *spreads], lineterminator="\n")
    writer.writeheader()
    for find in finds:
        if not (folder / game_file(find)).exists():
            write_game(folder, store, find, name_repeats)
        closest, live = _kin(store, find)
        row = {
            "name": find.label,
            "file": game_file(find),
            "fitness": find.verdict.fitness,
            "parents": as_text("; ".join(_parents(store, find))),
            "family": as_text(_family(store, find)),
            "closest_seed": as_text(closest),
            "live_seeds": as_text("; ".join(live)),
            "candidate": find.number,
            **_board_cells(find),
            **mechanisms(find.rules)._asdict(),
        }
        writer.writerow({**row, **find.verdict.metrics, **_spread_cells(find)})
    write_whole(folder / RESULTS, table.getvalue())


def _spread_cells(find: Candidate) -> dict[str, float]:
    sampled = {name: estimate for name, estimate in find.verdict.estimates.items() if estimate.games}
    return {f"{name}_{part}": getattr(sampled[name], part) for name in sampled for part in _SPREAD}


def _board_cells(find: Candidate) -> dict[str, str]:
    board = anatomy.board(find.rules)
    written = to_syntax(board)
    assert isinstance(written, Call)
    return {"tiling": tiling(written), "board": as_text(to_line(board))}


def as_text(cell: str) -> str:
    """A cell that no spreadsheet takes for a formula, even one that splits at semicolons."""
    return re.sub(r"(^|;)(\s*)(?=[=+\-@])", r"\1\2'", re.sub(r"[\t\r\n]", " ", cell))


def ludii_safe(name: str) -> str:
    """A name less the marks that Ludii expands or counts even inside strings."""
    return " ".join(re.sub(r"[^\w'-]", " ", name).split())


def _parents(store: Store, find: Candidate) -> list[str]:
    return [store.candidate(number).label for number in find.proposal.parents]


def _family(store: Store, find: Candidate) -> str:
    return store.candidate(find.proposal.family).label


def _kin(store: Store, find: Candidate) -> tuple[str, list[str]]:
    """The closest seed, and those whose rules are live in the game."""
    seeds = list(takewhile(lambda candidate: candidate.is_seed, store.candidates()))
    closest = _kinship(tuple(seed.text for seed in seeds)).closest(find.rules)
    return seeds[closest].label, [seeds[number].label for number in live_seeds(find, store.candidate)]


@lru_cache(maxsize=1)
def _kinship(seeds: tuple[str, ...]) -> Kinship:
    return Kinship([rules_of(text) for text in seeds])
