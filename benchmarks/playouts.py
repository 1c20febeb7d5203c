"""Random playouts and compile time on Ludii's own descriptions, beside Ludii.

python benchmarks/playouts.py CONFORMANCE_FOLDER [GAME...] [--ludii CLASSPATH]
"""

from __future__ import annotations

import argparse
import csv
import json
import statistics
import subprocess
import time
from pathlib import Path

import ludemes
from engine import Game

GAMES = ("Yavalath", "Hex", "Breakthrough", "Amazons")
ROUNDS = 5


def published_rates(kit: Path) -> dict[str, float]:
    """Ludii's plies a second, from the table in the kit's peers.md."""
    rows = (
        line.strip("|").split("|") for line in (kit / "peers.md").read_text(encoding="utf-8").splitlines()
    )
    cells = {row[0].strip(): row[2].strip().replace(",", "") for row in rows if len(row) > 2}
    return {name: 1000 * float(rate) for name, rate in cells.items() if rate.isdigit()}


def ludii_rate(kit: Path, classpath: str, path: Path, seconds: float) -> float:
    command = ["java", "-cp", classpath, str(kit / "Peer.java")]
    job = f"bench\t{path}\t{seconds}\n"
    answer = json.loads(subprocess.run(command, input=job, capture_output=True, text=True, check=True).stdout)
    return float(answer["plies_per_s"])


def compile_milliseconds(path: Path, defines: Path) -> float:
    """From the file to a start position, with the board cached by an earlier load."""
    times = []
    for _ in range(1 + ROUNDS):
        began = time.perf_counter()
        with ludemes.load(path, defines=defines) as game:
            game.start()
            times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times[1:])


def playout_rate(game: Game, seconds: float) -> tuple[float, float]:
    """The median of plies a second over the rounds, and the mean length of a game."""
    count, rates = 16, list[float]()
    while len(rates) < ROUNDS:
        began = time.perf_counter()
        plies = game.playouts(count, seed=len(rates)).plies
        elapsed = time.perf_counter() - began
        if not rates and elapsed < seconds / ROUNDS / 2:
            count *= 2
        else:
            rates.append(float(plies.sum()) / elapsed)
    return statistics.median(rates), float(plies.mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kit", type=Path, help="the conformance folder, with games.tsv and peers.md")
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument(
        "--ludii", metavar="CLASSPATH", help="measure Ludii too, in place of its published rate"
    )
    parser.add_argument("--seconds", type=float, default=3.0)
    args = parser.parse_args()
    with (args.kit / "games.tsv").open(encoding="utf-8", newline="") as index:
        files = {row["name"]: args.kit / row["file"] for row in csv.DictReader(index, delimiter="\t")}
    published = published_rates(args.kit)
    print(
        "| Game | Mean plies | Plies a second | Ludii | Ratio | Text to playable |\n|---|---|---|---|---|---|"
    )
    for name in args.games:
        milliseconds = compile_milliseconds(files[name], args.kit / "defines")
        with ludemes.load(files[name], defines=args.kit / "defines") as game:
            rate, length = playout_rate(game, args.seconds)
        peer = ludii_rate(args.kit, args.ludii, files[name], args.seconds) if args.ludii else published[name]
        print(
            f"| {name} | {length:.1f} | {rate:,.0f} | {peer:,.0f} | {rate / peer:.1f} | {milliseconds:.0f} ms |"
        )


if __name__ == "__main__":
    main()
