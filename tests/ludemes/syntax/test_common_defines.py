from pathlib import Path

import pytest

import ludemes
from ludemes.syntax import parse
from ludemes.syntax.define_library import DefineLibrary
from tests.playing import Position, describe

NAMES = sorted(DefineLibrary(()).names)


def test_every_define_expands_and_is_documented():
    page = (Path(__file__).parents[3] / "docs" / "language.md").read_text(encoding="utf-8")
    own = '(define "Columns" 6) (define "PiecesOwnedBy" (score #1))'
    for name in NAMES:
        assert f'"{name}"' not in str(parse(f'{own} (game "G" ("{name}" 1 2 3 4))'))
        assert f"`{name}`" in page


@pytest.mark.parametrize(
    ("piece", "targets"),
    [
        ("Rook", "C4 C2 C1 D3 E3"),
        ("Bishop", "B4 A5 D4 B2 A1 D2 E1"),
        ("Queen", "C4 C2 C1 D3 E3 B4 A5 D4 B2 A1 D2 E1"),
        ("King", "B4 C4 D4 D3 B2 C2 D2"),
        ("Knight", "B5 D5 A4 E4 A2 E2 B1 D1"),
        ("Pawn", "D4"),
    ],
)
def test_chessmen_capture_enemies_and_are_blocked_by_friends(piece, targets):
    position = Position(
        "(forEach Piece)",
        players="{(player N) (player S)}",
        equipment=f'("Chess{piece}" "Man") (piece "Disc" Each)',
        Man1="C3",
        Disc1="B3",
        Disc2="C4 D4",
    )
    assert sorted(position.moves) == sorted(f"C3-{target}" for target in targets.split())


def test_a_hop_captures_and_the_last_capture_wins():
    pawn = '(piece "Disc" Each (or "HopCapture" ("StepToEmpty" Orthogonal)))'
    position = Position("(forEach Piece)", equipment=pawn, end='("CaptureAll" Next)', Disc1="A1", Disc2="B1")
    assert sorted(position.moves) == ["A1-A2", "A1-C1"]
    position.play("A1-C1")
    assert list(position.state.ranks) == [1, 2]


def test_a_supplied_library_wins_even_inside_a_built_in_define(tmp_path):
    (tmp_path / "mine.def").write_text('(define "IsEnemyAt" (is Occupied #1))')
    assert "(is Occupied (to))" in str(parse(describe('"StepToEnemy"'), defines=tmp_path))


def test_an_unknown_name_says_how_to_supply_it():
    with pytest.raises(ludemes.LudemeError, match=r'(?s)did you mean "StepToEmpty".*--defines'):
        parse(describe('("StepToEmtpy")'))
