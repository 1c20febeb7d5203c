"""Has Ludii load some games and record random play of them, then replays those records here.

python benchmarks/ludii_replay.py CONFORMANCE_FOLDER CLASSPATH GAME.lud...
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path


def record(kit: Path, classpath: str, games: list[Path], folder: Path, trials: int, plies: int) -> list[str]:
    """Writes a trace of each game that Ludii plays, and gives the rows of their index."""
    jobs = "".join(
        f"trace\t{game}\t{folder / f'{n}.json.gz'}\t{trials}\t{plies}\n" for n, game in enumerate(games)
    )
    command = ["java", "-cp", classpath, str(kit / "Peer.java")]
    answers = subprocess.run(
        command, input=jobs, capture_output=True, text=True, check=True
    ).stdout.splitlines()
    rows = []
    for number, (game, answer) in enumerate(zip(games, map(json.loads, answers), strict=True)):
        if answer["ok"]:
            rows.append(f"{game.stem}\t\t{game}\t{number}.json.gz\n")
        else:
            print(f"Ludii fails {game.stem}: {' '.join(answer['error'].split())[:200]}")
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kit", type=Path, help="the conformance folder, with Peer.java and check.py")
    parser.add_argument("classpath", help="Ludii 1.3.12, for instance Ludii.jar")
    parser.add_argument("games", nargs="+", type=Path)
    parser.add_argument("--trials", type=int, default=5)
    parser.add_argument("--plies", type=int, default=200)
    args = parser.parse_args()
    games = [game.resolve() for game in args.games]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rows = record(args.kit, args.classpath, games, folder, args.trials, args.plies)
        print(f"Ludii loads and plays {len(rows)} of {len(games)}", flush=True)
        (folder / "games.tsv").write_text("name\tsets\tfile\trecord\n" + "".join(rows), encoding="utf-8")
        check = subprocess.run(
            [sys.executable, "-B", args.kit / "check.py", "games", "--root", folder], check=False
        )
    sys.exit(check.returncode or len(rows) < len(games))


if __name__ == "__main__":
    main()
