"""Times text to playable for every game of the conformance kit, in one process. Exits with 1 if any is over the budget.

python benchmarks/loading.py CONFORMANCE_FOLDER
"""

from __future__ import annotations

import argparse
import statistics
import sys
from contextlib import suppress
from pathlib import Path

from contestants import Ludogen
from speed import Kit

from ludemes import Unsupported

BUDGET_MS = 5000


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kit", type=Path, help="the conformance folder")
    kit, times = Kit(parser.parse_args().kit), dict[str, float]()
    for name in kit.corpus:
        with suppress(Unsupported):
            loaded = Ludogen(kit.files[name], kit.defines)
            loaded.game.close()
            times[name] = loaded.first_load_ms
    print(f"{len(times)} games, in a median of {statistics.median(times.values()):.0f} ms.")
    for name in ("Chess", *sorted(times, key=times.__getitem__)[-5:]):
        print(f"{name}: {times[name]:.0f} ms")
    return int(max(times.values()) > BUDGET_MS)


if __name__ == "__main__":
    sys.exit(main())
