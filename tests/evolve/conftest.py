import pytest


@pytest.fixture
def placement():
    """Writes a game of placing discs, with the given parts."""

    def placement(end, board="(square 5)", play="(move Add (to (sites Empty)))", before="", players=2):
        equipment = f'(equipment {{(board {board}) (piece "Disc" Each)}})'
        return f'(game "Test" (players {players}) {equipment} (rules {before} (play {play}) (end {end})))'

    return placement
