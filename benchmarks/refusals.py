"""Times the refusal of files that are past a limit, each in a process under a cap on memory.

python benchmarks/refusals.py [PATTERN]

PATTERN chooses cases by name. Exits with 1 if one is not refused, or not within the budget. The time
is processor time from opening the file, with the program already imported. Linux only.
"""

from __future__ import annotations

import os
import re
import resource
import signal
import sys
import tempfile
import time
from pathlib import Path

import ludemes
from engine import PlayError
from evolve.config.toml_text import read_toml
from evolve.errors import RunError
from ludemes.completion import read_partial
from ludemes.syntax import parse_node

BUDGET_SECONDS, MEMORY_CAP = 1.0, 200 << 20
"""The cap is on address space, beyond what the imported program has."""
HUGE = 2_000_000_000


def game(
    board: str = "(square 3)", items: str = "", start: str = "", players: int = 2, routes: str = ""
) -> str:
    return f"""(game "G" (players {players}) (equipment {{(board {board} {routes}) (piece "Disc" Each) {items}}})
        (rules {start and f"(start {start})"} (play (move Add (to (sites Empty))))
        (end (if (is Line 3) (result Mover Win)))))"""


def nested(opening: str, inner: str, times: int) -> str:
    return f"{opening} " * times + inner + ")" * times


def chain(body: str, length: int = 40) -> str:
    return " ".join(f'(define "D{n}" {body.format(n + 1)})' for n in range(length)) + '(game "G" "D0")'


_OPTIONS = [
    f'(option "O{n}" <O{n}> args:{{<a>}} {{(item "I" <(a <O{n + 1}> <O{n + 1}>)> "")}})' for n in range(40)
]
_SHAPES = [
    "square",
    "square Diamond",
    "square Limping",
    "rectangle 500",
    "hex",
    "hex Star",
    "hex Triangle",
    "tri",
]
_SHAPES += [
    "brick",
    "brick Spiral",
    "celtic",
    "quadhex",
    "tiling T3464",
    "tiling T4612",
    "tiling T33434",
]
BOARDS = [
    *(f"({shape} 500)" for shape in _SHAPES),
    *(f"(square {HUGE})", "(square (^ 9 99))", "(square 500 pyramidal:True)", f"(regular {HUGE})"),
    *(f"(concentric Square rings:{HUGE})", "(concentric sides:500 rings:500)", f"(concentric {{{HUGE}}})"),
    *(
        f"(spiral turns:{HUGE} sites:{HUGE})",
        "(repeat 500 500 step:{{1 0} {0 1}} (poly {{0 0} {0 1} {1 1}}))",
    ),
    *("(square (poly {{0 0} {0 499} {499 499} {499 0}}))", "(hex {400 400 400})", "(tri {400 400 400})"),
    *("(layers 500 (square 100))", "(complete (square 100))", "(splitCrossings (complete (regular 100)))"),
    *(
        "(wrap Torus (square 100))",
        "(dual (subdivide (square 130)))",
        "(merge {" + "(square 100) " * 50 + "})",
    ),
    *("(union {" + "(square 100) " * 50 + "})", "(intersect {" + "(square 100) " * 50 + "})"),
    nested("(subdivide", "(square 3)", 40),
    nested("(layers 2", "(square 3)", 40),
    nested("(subdivide (dual", "(square 3)", 20) + ")" * 20,
    nested("(subdivide (makeFaces", "(square 3)", 20) + ")" * 20,
    nested("(subdivide (trim", "(square 3)", 20) + ")" * 20,
    nested("(splitCrossings (complete", "(regular 6)", 9) + ")" * 9,
]
GAMES = {
    "file size": "x" * 50_000_000,
    "length": '(game "G"' + " word" * 1_900_000 + ")",
    "length in curly quotes": "“a”" * 1_400_000,
    "nesting": "(" * 900_000,
    "nesting by defines": f'(define "D" {nested("(a", "#1", 40)}) (game "G" ("D" ("D" ("D" 1))))',
    "recursion": '(define "A" "B") (define "B" "A") (game "G" "A")',
    "self-application": '(define "A" (#1 #1)) (game "G" ("A" "A"))',
    "growing self-application": '(define "A" (#1 #1) (#1 #1)) (game "G" ("A" "A"))',
    "chain of defines": chain('"D{}"', 300),
    "doubling defines": chain('"D{0}" "D{0}"'),
    "doubling defines in brackets": chain('(a ("D{0}") ("D{0}"))'),
    "tenfold defines": chain('"D{0}" ' * 10),
    "doubling arguments": '(define "D" {#1 #1}) (game "G" ' + nested('("D"', "x", 40) + ")",
    "doubling options": '(game "G" <O0>)' + " ".join(_OPTIONS),
    "range": f'(game "G" 0..{HUGE})',
    "range of sites": '(game "G" "A1".."Z999999")',
    "many ranges": f'(game "G" {"1..2000 " * 2000})',
    "players": game(players=HUGE),
    "hand": game(items=f"(hand Each size:{HUGE})"),
    "many hands": game(items="(hand Each size:1000) " * 100, players=16),
    "dice": game(items=f"(dice num:{HUGE})"),
    "faces": game(items=f"(dice d:{HUGE} num:1)"),
    "track": game("(square 20)", routes='(track "T" "' + "0,E," * 50_000 + '")'),
    "count": game(start=f'(place "Disc1" 0 count:{HUGE})'),
    "stack": game(start=f'(place Stack "Disc1" 0 count:{HUGE})'),
    "random stack": game(start=f'(place Random {{"Disc1"}} count:{{{HUGE}}} 0)'),
    "site number": game(items=f'(regions "R" {{0 {HUGE}}})').replace(
        "(is Line 3)", '(is In (last To) (sites "R"))'
    ),
    "distances": game("(square 51)").replace("(is Line 3)", "(= 2 (count Steps 0 (last To)))"),
    "mancala": game().replace("(board (square 3) )", f"(mancalaBoard 6 {HUGE})"),
    "boardless": game().replace("(board (square 3) )", "(boardless Hexagonal 500)"),
    **{f"board {board[:48]}": game(board) for board in BOARDS},
}
PARTIALS = {
    "holes": game(start="{" + '(place "Disc1" [0 | 1]) ' * 500 + "}"),
    "alternatives of a hole": game(f"(square [{' | '.join(map(str, range(5000)))}])"),
}
CONFIGS = {
    "TOML length": "a = 1\n" * 1_000_000,
    "TOML lists": "a = " + "[" * 100_000,
    "TOML keys": "a." * 90_000,
}


def refusal(name: str, file: Path) -> str | None:
    """What a user is told, or None if the file is taken."""
    try:
        if name in CONFIGS:
            read_toml(file)
        elif name in PARTIALS:
            read_partial(file)
        else:
            with ludemes.load(file) as loaded:
                loaded.start()
    except (ludemes.LudemeError, PlayError, RunError) as error:
        return getattr(error, "message", str(error)).replace(str(file), "the file").partition("\n")[0]
    return None


def _measure(name: str, file: Path) -> bool:
    def kilobytes(key: str) -> int:
        return int(Path("/proc/self/status").read_text().partition(key)[2].split()[0])

    cap, before = kilobytes("VmSize:") * 1024 + MEMORY_CAP, kilobytes("VmRSS:")
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    signal.setitimer(signal.ITIMER_PROF, 5 * BUDGET_SECONDS)
    start = time.process_time()
    try:
        said = refusal(name, file)
    except Exception as error:
        said = None
        print(f"{error!r:.100}", end=" ")
    seconds, megabytes = time.process_time() - start, (kilobytes("VmHWM:") - before) / 1024
    print(f"{seconds:5.2f} s {megabytes:4.0f} MB  {said or 'NOT REFUSED':.90}", end="", flush=True)
    return said is not None and seconds <= BUDGET_SECONDS


def main() -> int:
    # These import what is needed. wasmtime waits, as its threads would not survive a fork.
    parse_node("{1..2}")
    ludemes.load_board("(splitCrossings (square 3))")
    cases = {
        name: text
        for name, text in (GAMES | PARTIALS | CONFIGS).items()
        if re.search("".join(sys.argv[1:]), name)
    }
    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        for name, text in cases.items():
            (file := Path(folder, "case")).write_text(text, encoding="utf-8")
            print(f"{name:56}", end="", flush=True)
            if not (child := os.fork()):
                os._exit(not _measure(name, file))
            failed = bool(os.waitpid(child, 0)[1])
            print("  MISSED" * failed)
            missed += failed
    print(
        f"{len(cases) - missed} of {len(cases)} refused within {BUDGET_SECONDS:g} s and {MEMORY_CAP >> 20} MB"
    )
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
