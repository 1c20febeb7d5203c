"""Has Ludii load some games and record random play of them, then replays those records here.

python benchmarks/ludii_replay.py CONFORMANCE_FOLDER CLASSPATH GAME.lud...
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
from collections import deque
from pathlib import Path
from subprocess import DEVNULL, PIPE


def record(kit: Path, classpath: str, games: list[Path], folder: Path, trials: int, plies: int) -> list[str]:
    """Writes a trace of each game that Ludii plays, and gives the rows of their index."""
    command = ["java", "-cp", classpath, str(kit / "Peer.java")]
    rows, waiting = [], deque(enumerate(games))
    while waiting:
        # An exception can leave Ludii's global flags set, and spoil later games: start it afresh.
        with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, text=True) as ludii:
            assert ludii.stdin is not None and ludii.stdout is not None
            while waiting:
                number, game = waiting.popleft()
                print(
                    "trace",
                    game,
                    folder / f"{number}.json.gz",
                    trials,
                    plies,
                    sep="\t",
                    file=ludii.stdin,
                    flush=True,
                )
                answer = json.loads(
                    ludii.stdout.readline() or sys.exit("Ludii did not answer: check the class path")
                )
                if not answer["ok"]:
                    print(f"Ludii fails {game.stem}: {' '.join(answer['error'].split())[:200]}")
                    break
                rows.append(f"{game.stem}\t\t{game}\t{number}.json.gz\n")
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
