"""Damages games at random, then reads, formats, compiles, explains and plays them.

python benchmarks/fuzzing.py [FOLDER] [--seconds N] [--seed N] [--defines PATH] [--no-play]

Prints each kind of fault once: an exception other than the documented ones, or a case that is slow. Exits with 1
if there is any. Unix only.
"""

from __future__ import annotations

import argparse
import re
import resource
import signal
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random

import ludemes
from engine import PlayError
from ludemes.loading import bound_parts
from ludemes.syntax import parse
from ludemes.syntax.files import decode_description
from ludemes.syntax.reformatting import reformat_file

SLOW_SECONDS, MEMORY_CAP = 5, 24 << 30
"""The cap is on address space, of which wasmtime reserves gigabytes that it never touches."""

_TOKEN = re.compile(r'//.*|"[^"]*"|[(){}]|[^\s(){}":]+:?')
_NUMBERS = [
    "0",
    "-1",
    "-2",
    "1",
    "17",
    "64",
    "65",
    "256",
    "40000",
    "2147483647",
    "-2147483648",
    "0.5",
    "1e99",
]
_STRINGS = [
    '""',
    '"A1"',
    '"ZZ999"',
    '"a0"',
    '"²"',
    '"Ü1"',
    '"0,E,N99"',
    '"1"',
    '"Disc99"',
    '"{a}[b]"',
    '"\\""',
]
_SCRAPS = [
    *'(){}<>[]|":~*#\\“”\u00a0\ufeff²',
    *("..", "1..3", '"A1".."B2"', "#1", "<O>", "//", "{}", "()", "if:", '("D" 1)', '(define "D" (#1 "D"))'),
    *('(option "O" <O> args:{<a>} {(item "I" <1> "")})', "(rulesets", "(metadata", "Cell", "Edge", "Vertex"),
    *("P16", "Each", "Shared", "Neutral", "Team1", "All"),
]


def damaged(rng: Random, games: Sequence[str]) -> tuple[bytes, list[str]]:
    """One of the games, with a few changes, and what they were."""
    text, changes = rng.choice(games), []
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        start, end, new = _change(rng, text, rng.choice(games))
        changes.append(f"{text[max(0, start - 30) : start]!r}: {text[start:end][:80]!r} -> {new[:200]!r}")
        text = text[:start] + new + text[end:]
    data = text.encode()
    if rng.random() < 0.03:
        data = text.encode(rng.choice(["utf-8", "utf-16", "utf-16-be", "cp1252"]), "replace")
        at = rng.randrange(len(data))
        data = data[:at] + rng.randbytes(rng.randrange(3)) + data[at + 1 :]
        changes.append(f"bytes at {at}")
    return data, changes


def _change(rng: Random, text: str, donor: str) -> tuple[int, int, str]:
    spans, gifts = _spans(text), [donor[start:end] for start, end in _spans(donor)]

    def alike(test: Callable[[str], object], choices: Sequence[str]) -> tuple[int, int, str]:
        return *rng.choice([s for s in spans if test(text[s[0] : s[1]])] or spans), rng.choice(choices)

    start, end = rng.choice(spans)
    old = text[start:end]
    head = old.partition(" ")[0]
    words = [gift for gift in gifts if gift[0].isupper()] or gifts
    ways: list[tuple[int, Callable[[], tuple[int, int, str]]]] = [
        (6, lambda: alike(str.isdigit, _NUMBERS)),
        (2, lambda: alike(lambda each: each[0] == '"', _STRINGS)),
        (3, lambda: alike(lambda each: each[0].isupper(), words)),
        (1, lambda: alike(lambda each: each[0] == "{", ["{}", "{{}}"])),
        (3, lambda: (start, end, rng.choice([gift for gift in gifts if gift.startswith(head)] or gifts))),
        (2, lambda: (start, end, rng.choice(gifts))),
        (2, lambda: (start, end, "")),
        (1, lambda: (start, end, f"{old} " * rng.choice([2, 2, 40]))),
        (1, lambda: (start, end, old.swapcase())),
        (2, lambda: (start, start, rng.choice(_SCRAPS) + rng.choice(["", " "]))),
        (1, lambda: (end - 1, rng.choice([end, len(text)]), "")),
    ]
    return rng.choices([way for _, way in ways], [weight for weight, _ in ways])[0]()


def _spans(text: str) -> list[tuple[int, int]]:
    """Those of every word, string and bracketed group."""
    spans, opened = [], []
    for token in _TOKEN.finditer(text):
        if token[0] in ("(", "{"):
            opened.append(token.start())
        elif not token[0].startswith("//"):
            spans.append((opened.pop() if token[0] in (")", "}") and opened else token.start(), token.end()))
    return spans or [(0, len(text))]


def use(data: bytes, defines: Sequence[str] = (), *, play: bool = True) -> str:
    """How far the file gets: unread, refused, or else bound or played. Any exception is a fault."""
    outcome = "unread"
    try:
        tree = parse(decode_description(data, "fuzz.lud"), "fuzz.lud", defines=defines)
        outcome = "refused"
        bound_parts(tree, defines)
        if not play:
            return "bound"
        with suppress(ludemes.LudemeError):
            str(ludemes.explain(tree))
        with ludemes.load(tree) as game, suppress(PlayError):
            outcome = "played"
            game.playouts(1, max_plies=20, fuel=10_000_000)
    except ludemes.LudemeError as error:
        str(error)
    if outcome == "unread":
        with suppress(ludemes.LudemeError):
            reformat_file(data, "fuzz.lud")
    return outcome


def _too_slow(*_: object) -> None:
    raise TimeoutError(f"more than {SLOW_SECONDS} s")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parents[1] / "seeds")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--defines", action="append", default=[])
    parser.add_argument("--no-play", action="store_true", help="only read and bind, which is far quicker")
    arguments = parser.parse_args()
    games = []
    for file in sorted(arguments.folder.rglob("*.lud")):
        text = decode_description(file.read_bytes(), str(file))
        games.append(text.partition("(metadata")[0])
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    signal.signal(signal.SIGPROF, _too_slow)
    rng, outcomes, faults = Random(arguments.seed), Counter[str](), Counter[str]()
    while time.process_time() < arguments.seconds:
        data, changes = damaged(rng, games)
        signal.setitimer(signal.ITIMER_PROF, SLOW_SECONDS)
        try:
            outcomes[use(data, arguments.defines, play=not arguments.no_play)] += 1
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            trail = [f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames[-6:]]
            kind = f"{type(error).__name__} at {' '.join(trail)}"
            if not faults[kind]:
                print(f"{kind}: {error}", *changes, sep="\n    ", flush=True)
            faults[kind] += 1
        signal.setitimer(signal.ITIMER_PROF, 0)
    print(f"{outcomes.total() + faults.total():,} cases: {dict(outcomes)}, {faults.total()} faults")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
