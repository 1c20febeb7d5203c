"""Sites named by their labels, such as "A1"."""

from engine.board import Board


def no_such_site(board: Board, label: str, outcome: str = "") -> str:
    is_miscased = board.site_at(label.upper()) is not None
    return f'the board has no site "{label}"{outcome}' + f': did you mean "{label.upper()}"?' * is_miscased
