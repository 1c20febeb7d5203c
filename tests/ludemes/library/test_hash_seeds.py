"""Code and English do not depend on the order of a set, since fuel and so a run's results would follow it."""

import os
import subprocess
import sys

import pytest

from tests.playing import describe

# The search for threats has a table of the paths that a rook can come by, which is filled direction by direction.
CHESS = describe(
    '(do (forEach Piece) ifAfterwards:(not (is Threatened (id "King" Mover))))',
    board="(square 4)",
    equipment="""(piece "King" Each (move Step (to if:(is Empty (to)))))
        (piece "Rook" Each
            (move Slide (directions {N E S W}) (to if:(is Enemy (who at:(to))) (apply (remove (to))))))""",
    end="(if (or (is Loop (directions {N E S W})) (no Moves Next)) (result Mover Win))",
    King1="A1",
    King2="D4",
    Rook1="B1",
    Rook2="C4",
)
DIGEST = """
import hashlib, sys
import ludemes
from ludemes.catalogue import bind
from ludemes.library.game import GameRules
from ludemes.loading import compiled
from ludemes.syntax import parse

tree = parse(sys.argv[1])
program = compiled(bind(tree.game, GameRules), optimise=True)
print(hashlib.sha256(program.binary).hexdigest(), program.warnings, ludemes.explain(tree))
"""


def digest(hash_seed):
    environment = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
    return subprocess.check_output([sys.executable, "-c", DIGEST, CHESS], env=environment, text=True)


@pytest.mark.slow
def test_a_game_compiles_and_reads_the_same_under_any_hash_seed():
    assert len({digest(hash_seed) for hash_seed in range(3)}) == 1
