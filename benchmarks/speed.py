"""Random play, search and load time on Ludii's own descriptions, beside Ludii, OpenSpiel and RBG on one core.

python benchmarks/speed.py CONFORMANCE_FOLDER [GAME...] [--ludii CLASSPATH] [--rbg FOLDER]
python benchmarks/speed.py CONFORMANCE_FOLDER --every 10 --ludii CLASSPATH

The engines take turns, and each is given its best round. OpenSpiel comes with `pip install -e '.[bench]'`.
The folder for RBG has its `simulation` program for each game, under the game's name here.
"""

from __future__ import annotations

import argparse
import csv
import importlib.util
import os
import statistics
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from contestants import Figures, Ludii, LudiiFailed, Ludogen, OpenSpiel, Rbg

from engine import PlayError
from ludemes import Unsupported

_OUTSIDE_THE_CORPUS = {"evolved", "options", "unreplayable"}
_MOST_ROUNDS, _STILL_GAINING = 6, 1.1


class Kit:
    """The conformance folder: its games, and the figures published in its peers.md."""

    def __init__(self, folder: Path) -> None:
        self.defines, self.peer = folder / "defines", folder / "Peer.java"
        with (folder / "games.tsv").open(encoding="utf-8", newline="") as index:
            rows = list(csv.DictReader(index, delimiter="\t", quoting=csv.QUOTE_NONE))
        self.files = {row["name"]: folder / row["file"] for row in rows}
        self.corpus = [row["name"] for row in rows if _OUTSIDE_THE_CORPUS.isdisjoint(row["sets"].split())]
        self.families = {row["name"]: row["sets"].split()[0] for row in rows}
        self.ludii: dict[str, Figures] = {}
        for line in (folder / "peers.md").read_text(encoding="utf-8").splitlines():
            name, *cells = (cell.strip().replace(",", "") for cell in line.strip("|").split("|"))
            if name in self.files:
                plies, ludii, _, _, _, iterations = (float(cell or 0) for cell in cells)
                self.ludii[name] = Figures(1000 * ludii, plies, iterations)


@dataclass(frozen=True)
class Race:
    name: str
    first_load_ms: float
    ours: Figures
    ludii: Figures
    open_spiel: Figures
    published: Figures
    rbg: Figures

    def play_ratio(self, peer: Figures) -> float | None:
        return _ratio(self.ours.plies_a_second, peer.plies_a_second)

    def search_ratio(self, peer: Figures) -> float | None:
        return _ratio(self.ours.iterations_a_second, peer.iterations_a_second)

    def compiled_ratio(self) -> float | None:
        """To the faster of OpenSpiel and RBG."""
        return _ratio(
            self.ours.plies_a_second, max(peer.plies_a_second or 0 for peer in (self.rbg, self.open_spiel))
        )


def race(
    kit: Kit,
    name: str,
    ludii: Ludii | None,
    seconds: float,
    rounds: int,
    play_only: bool,
    rbg: Path | None = None,
) -> Race:
    """Without a Ludii to run, its published figures stand in."""
    ludogen = Ludogen(kit.files[name], kit.defines)
    open_spiel = OpenSpiel(name) if OpenSpiel.has(name) and not play_only else None
    ours, ludiis, open_spiels = list[Figures](), list[Figures](), list[Figures]()
    with ludogen.game:
        while len(ours) < rounds or (_warming_up(ludiis) and len(ours) < _MOST_ROUNDS):
            ours.append(ludogen.play(seconds / 3) if play_only else ludogen.measure(seconds / 3, seconds / 2))
            if ludii:
                ludiis.append(ludii.measure(kit.files[name], seconds))
            if open_spiel:
                open_spiels.append(open_spiel.measure(seconds / 3))
    published = kit.ludii.get(name, Figures())
    peers = _best(ludiis) if ludiis else published, _best(open_spiels) if open_spiels else Figures()
    program = Rbg(rbg / name) if rbg and (rbg / name).is_file() else None
    rbgs = _best([program.measure(seconds / 3) for _ in ours]) if program else Figures()
    return Race(name, ludogen.first_load_ms, _best(ours), *peers, published, rbgs)


def compare(races: Iterable[Race]) -> None:
    done = []
    _header("Game", "Plies/s", "Ludii", "Ratio", "OpenSpiel", "RBG", "Ratio to the faster", "Mean plies")
    for run in races:
        done.append(run)
        ludii, open_spiel = (peer.plies_a_second for peer in (run.ludii, run.open_spiel))
        lengths = (_cell(each.mean_plies) or "-" for each in (run.ours, run.ludii, run.open_spiel, run.rbg))
        beside_ludii = run.ours.plies_a_second, ludii, run.play_ratio(run.ludii)
        beside_others = open_spiel, run.rbg.plies_a_second, run.compiled_ratio()
        _row(run.name, *beside_ludii, *beside_others, " / ".join(lengths))
    print("\nMean plies are ours, Ludii's, OpenSpiel's and RBG's.\n")
    _header(
        "Game", "UCT iterations/s", "Ludii", "Ratio", "First load, ms", "Later load", "Ludii's later load"
    )
    for run in done:
        searches = run.ours.iterations_a_second, run.ludii.iterations_a_second
        loads = run.first_load_ms, run.ours.load_ms, run.ludii.load_ms
        _row(run.name, *searches, run.search_ratio(run.ludii), *loads)
    print()
    _header("Ratio", "Geometric mean", "Least", "Mean with Ludii as published", "Least")
    for title, ratio in (
        ("Plies/s to Ludii", Race.play_ratio),
        ("Plies/s to the faster of RBG and OpenSpiel", lambda run, _: run.compiled_ratio()),
        ("UCT iterations/s to Ludii", Race.search_ratio),
    ):
        measured, published = (
            [ratio(run, run.ludii) for run in done],
            [ratio(run, run.published) for run in done],
        )
        _row(title, *_mean_and_least(measured), *_mean_and_least(published))


def survey(kit: Kit, every: int, ludii: Ludii, seconds: float, rounds: int) -> None:
    """From each run of `every` games, the first that is supported. One that fails here has a ratio of 0."""
    ratios, loads = dict[str, float](), []
    _header("Game", "Plies/s", "Ludii", "Ratio", "Mean plies", "Ludii's", "First load, ms")
    for first in range(0, len(kit.corpus), every):
        for name in kit.corpus[first : first + every]:
            try:
                run = race(kit, name, ludii, seconds, rounds, play_only=True)
            except Unsupported:
                continue
            except LudiiFailed as failure:
                _row(name, None, f"fails: {failure}", *[None] * 4)
                continue
            except PlayError as error:
                _row(name, f"fails: {error}", None, 0, *[None] * 3)
                ratios[name] = 0
                break
            ratios[name] = run.play_ratio(run.ludii) or 0
            loads.append(run.first_load_ms)
            rates = run.ours.plies_a_second, run.ludii.plies_a_second, ratios[name]
            _row(name, *rates, run.ours.mean_plies, run.ludii.mean_plies, run.first_load_ms)
            break
    print()
    _header("Family", "Games", "Median ratio", "Lower quartile", "Upper quartile", "Least")
    for family in (*sorted({kit.families[name] for name in ratios}), "all"):
        own = [ratio for name, ratio in ratios.items() if family in (kit.families[name], "all")]
        lower, median, upper = np.quantile(own, [0.25, 0.5, 0.75])
        _row(family, str(len(own)), median, lower, upper, min(own))
    print(f"\nThe first load takes a median of {statistics.median(loads):.0f} ms.")


def _warming_up(rounds: Sequence[Figures]) -> bool:
    """Java takes seconds to compile what a game needs, and until then is many times slower."""
    rates = list(_known(figures.plies_a_second for figures in rounds))
    return bool(rates) and rates[-1] > _STILL_GAINING * max(rates[:-1], default=0)


def _best(rounds: Sequence[Figures]) -> Figures:
    return Figures(
        max(_known(figures.plies_a_second for figures in rounds)),
        statistics.mean(_known(figures.mean_plies for figures in rounds)),
        max(_known(figures.iterations_a_second for figures in rounds), default=None),
        min(_known(figures.load_ms for figures in rounds), default=None),
    )


def _known(numbers: Iterable[float | None]) -> Iterator[float]:
    return (number for number in numbers if number is not None)


def _ratio(ours: float | None, theirs: float | None) -> float | None:
    return ours / theirs if ours and theirs else None


def _mean_and_least(ratios: Iterable[float | None]) -> tuple[float | None, float | None]:
    known = list(_known(ratios))
    return (statistics.geometric_mean(known), min(known)) if known else (None, None)


def _cell(value: str | float | None) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return f"{value:.1f}" if value < 100 else f"{float(f'{value:.3g}'):,.0f}"


def _row(*cells: str | float | None) -> None:
    print("|", " | ".join(map(_cell, cells)), "|", flush=True)


def _header(*titles: str) -> None:
    _row(*titles)
    print("|---" * len(titles) + "|")


def _pin_to_one_core() -> set[int]:
    """This process and those it starts, where the system allows. Gives the other cores."""
    if sys.platform != "linux":
        return set()
    *others, core = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, {core})
    return set(others)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("kit", type=Path, help="the conformance folder, with games.tsv and peers.md")
    parser.add_argument("games", nargs="*", help="by default, those in peers.md")
    parser.add_argument("--ludii", metavar="CLASSPATH", help="run Ludii, in place of its published figures")
    parser.add_argument("--rbg", type=Path, metavar="FOLDER", help="run RBG too")
    parser.add_argument("--every", type=int, metavar="N", help="random play of every Nth game of the corpus")
    parser.add_argument("--seconds", type=float, help="of Ludii's play in a round: 0.9, or 0.25 with --every")
    parser.add_argument("--rounds", type=int, default=2, help="at least; more follow while Ludii gains speed")
    args = parser.parse_args()
    if not (args.kit / "games.tsv").is_file():
        parser.error(f"{args.kit} has no games.tsv")
    kit = Kit(args.kit)
    if unknown := [name for name in args.games if name not in kit.files]:
        parser.error(f"games.tsv has no {', '.join(unknown)}")
    if args.every is not None and (args.games or not args.ludii or not 0 < args.every < len(kit.corpus)):
        parser.error(f"--every needs --ludii, no games, and a number from 1 to {len(kit.corpus) - 1}")
    if args.rounds < 1 or (args.seconds is not None and args.seconds <= 0):
        parser.error("--rounds and --seconds must be positive")
    if not args.every and not importlib.util.find_spec("pyspiel"):
        parser.error("OpenSpiel is missing: pip install -e '.[bench]'")
    spare_cores = _pin_to_one_core()
    # A process's first load also builds the grammar, which is no part of any game's load time.
    Ludogen(kit.files[kit.corpus[-1]], kit.defines).game.close()
    with ExitStack() as stack:
        ludii = None
        if args.ludii:
            ludii = stack.enter_context(
                closing(Ludii(args.ludii, kit.peer, kit.files["Breakthrough"], spare_cores))
            )
        if ludii and args.every:
            survey(kit, args.every, ludii, args.seconds or 0.25, args.rounds)
        else:
            pace = args.seconds or 0.9, args.rounds
            compare(
                race(kit, name, ludii, *pace, play_only=False, rbg=args.rbg)
                for name in args.games or kit.ludii
            )


if __name__ == "__main__":
    main()
