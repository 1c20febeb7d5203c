"""Reports how many incomplete descriptions parse, and how many give a playable completion within a minute.

python benchmarks/incomplete.py CONFORMANCE [--sample N] [--seed N] [--only TEXT] [--whole] [--keep DIR]

CONFORMANCE holds `incomplete/`, `games/` and `defines/`. Each file is reconstructed as the command would with
`--enough 1 --workers 1`, and timed in processor seconds. The library is read once beforehand, to fill the cache.
`--whole` spends the default budget, and `--keep` writes each file's completions for ludii_replay.py.
"""

from __future__ import annotations

import argparse
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median

import evolve
from evolve.reconstruction.library import read_library
from evolve.workers.child import collecting_seldom
from evolve.workers.local import ThisProcess
from ludemes import LudemeError
from ludemes.completion import read_partial
from ludemes.variation.repeats import with_defines

MINUTE = 60


def parse_fault(file: Path, root: Path) -> str | None:
    """Parsing includes finding the holes and expanding the options and defines round them."""
    try:
        read_partial(file, defines=root / "defines").sketch({})
    except LudemeError as error:
        return error.message
    return None


def outcome_of(file: Path, root: Path, enough: int | None, keep: Path | None) -> tuple[str, float, str]:
    """A verdict, the seconds that it took, and the reason or the donors."""
    if fault := parse_fault(file, root):
        return "does not parse", 0, fault
    start = time.process_time()
    result = evolve.reconstruct(file, library=root / "games", defines=root / "defines", enough=enough)
    seconds = time.process_time() - start
    if keep:
        for each in result.completions:
            (keep / f"{file.stem} {each.rank}.lud").write_text(with_defines(each.rules), encoding="utf-8")
    if not result.completions:
        return "none playable", seconds, " ".join(result.notes[0].split())
    best = result.completions[0]
    detail = (
        f"playability {best.playability.score:.2f} after {result.tried} tries, from {', '.join(best.credits)}"
    )
    return "playable" if seconds <= MINUTE else "playable, but late", seconds, detail


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, metavar="CONFORMANCE")
    parser.add_argument("--sample", type=int, metavar="N", help="reconstruct only so many, drawn at random")
    parser.add_argument("--seed", type=int, default=0, help="for the sample")
    parser.add_argument("--only", default="", metavar="TEXT", help="only files with this in their path")
    parser.add_argument("--whole", action="store_true", help="do not stop at the first playable completion")
    parser.add_argument("--keep", type=Path, metavar="DIR")
    arguments = parser.parse_args()
    if arguments.keep:
        arguments.keep.mkdir(parents=True, exist_ok=True)
    root: Path = arguments.root
    files = [each for each in sorted((root / "incomplete").rglob("*.lud")) if arguments.only in str(each)]
    faults = {file: fault for file in files if (fault := parse_fault(file, root))}
    print(f"parse: {len(files) - len(faults)} of {len(files)}")
    for file, fault in faults.items():
        print(f"    {file.stem}: {fault}")
    Random(arguments.seed).shuffle(files)
    files = files[: arguments.sample]
    start = time.process_time()
    with collecting_seldom():
        games = read_library(root / "games", [root / "defines"], ThisProcess().submit).games
    print(f"read {len(games)} library games in {time.process_time() - start:.1f} s", flush=True)

    verdicts: Counter[str] = Counter()
    times = []
    for file in files:
        verdict, seconds, detail = outcome_of(file, root, None if arguments.whole else 1, arguments.keep)
        verdicts[verdict] += 1
        times += [seconds] * verdict.startswith("playable")
        print(f"{file.stem:36} {verdict:18} {seconds:5.1f} s  {detail}", flush=True)
    print()
    for verdict, count in verdicts.most_common():
        print(f"{verdict}: {count} of {len(files)} ({count / len(files):.0%})")
    if times:
        print(f"seconds, where one is playable: median {median(times):.1f}, most {max(times):.1f}")


if __name__ == "__main__":
    main()
