"""Holds the solver and the counts to published answers, and times each.

python benchmarks/known_values.py [TABLE] [--only TEXT]

The table has the columns file, question and answer. A file lies beside the table, or else in the repository.
"""

from __future__ import annotations

import argparse
import csv
import sys
import time
from pathlib import Path

import engine
import ludemes

ROOT = Path(__file__).parents[1]
TABLE = ROOT / "tests/engine/known-values.tsv"


def rows(table: Path) -> list[dict[str, str]]:
    with table.open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines, delimiter="\t"))


def answer(table: Path, file: str, question: str) -> str:
    beside = table.parent / file
    with ludemes.load(beside if beside.exists() else ROOT / file) as game:
        start = game.start()
        match question.split():
            case ["value"]:
                return str(engine.solve(start).value)
            case ["positions"]:
                return str(engine.count_positions(start))
            case ["perft", depth]:
                return str(engine.perft(start, int(depth)))
            case ["winning", "openings"]:
                valued = zip(start.moves(), engine.solve_moves(start), strict=True)
                sites = (move.target for move, value in valued if value == 1 and move.target is not None)
                return " ".join(sorted(map(game.board.label, sites)))
    raise ValueError(f"{question!r} is not a question that the table can ask")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("table", nargs="?", type=Path, default=TABLE)
    parser.add_argument("--only", default="", help="Only the files with this in their names.")
    arguments, wrong = parser.parse_args(), 0
    for row in rows(arguments.table):
        if arguments.only in row["file"]:
            started = time.process_time()
            found = answer(arguments.table, row["file"], row["question"])
            note = "" if found == row["answer"] else f"  WRONG: expected {row['answer']}"
            seconds = time.process_time() - started
            print(f"{row['file']:30}{row['question']:18}{found:16}{seconds:7.2f} s{note}", flush=True)
            wrong += bool(note)
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
