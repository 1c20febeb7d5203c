"""Counts how many of the `origin` and `date` texts and `(concept ...)` entries in some folders are understood.

python benchmarks/origins.py DIR...

It reads the entries from the files' text, so it needs no defines and takes descriptions with holes.
"""

from __future__ import annotations

import argparse
import re
from collections import Counter
from pathlib import Path

from evolve.history import read_concepts
from evolve.history.sightings import from_metadata
from ludemes.syntax import read_text
from ludemes.syntax.nodes import Call, Text

_ENTRY = re.compile(r'^\s*\((origin|date)\s+"([^"]*)"', re.MULTILINE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, metavar="DIR")
    counts: Counter[str] = Counter()
    faults: Counter[str] = Counter()
    for file in sorted(file for folder in parser.parse_args().folders for file in folder.rglob("*.lud")):
        text = read_text(file)
        entries = tuple(Call(head, (Text(words),)) for head, words in _ENTRY.findall(text))
        for entry in entries:
            unread = from_metadata(entry).unread
            counts.update({f"{entry.head} texts": 1, f"{entry.head} texts understood": not unread})
            faults.update(unread)
        found = from_metadata(Call("metadata", entries))
        counts.update({"files": 1, "files placed": bool(found.location), "files dated": bool(found.period)})
        concepts = read_concepts(None, text)
        counts["concepts"] += len(concepts.wanted) + len(concepts.not_understood)
        counts["concepts understood"] += len(concepts.wanted)
        faults.update(concepts.not_understood)
    for name, count in [*sorted(counts.items()), *faults.most_common()]:
        print(f"{count:6,}  {name}")


if __name__ == "__main__":
    main()
