"""Sites named by their labels, such as "A1"."""

from engine.board import Board, SiteKind


def site_labelled(board: Board, label: str) -> int | None:
    """Ludii finds no edge by its label."""
    return None if board.kind is SiteKind.Edge else board.site_at(label)


def no_such_site(board: Board, label: str, outcome: str = "") -> str:
    if board.kind is SiteKind.Edge:
        return f'the board has no site "{label}"{outcome}: an edge is named by its number, without quotes'
    is_miscased = board.site_at(label.upper()) is not None
    return f'the board has no site "{label}"{outcome}' + f': did you mean "{label.upper()}"?' * is_miscased
