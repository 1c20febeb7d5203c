"""A game's rules in English, as a page shows them, and its result."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from engine import State
from engine.inspection import field_of
from ludemes import Explanation
from ludemes.commentary import Ending, told_of
from ludemes.rulebook import Passage


def outcome(ranks: Sequence[float]) -> str:
    if len(ranks) == 1:
        return "You win" if ranks[0] == 1 else "You lose"
    winners = [str(player) for player, rank in enumerate(ranks, 1) if rank == min(ranks)]
    if len(winners) == len(ranks):
        return "A draw"
    return f"Player {winners[0]} wins" if len(winners) == 1 else f"Players {' and '.join(winners)} win"


def end_in_words(last: State, ending: Ending) -> str:
    """Who has won and why, to someone who is not playing."""
    other = f"Player {3 - last.mover}" if len(last.ranks) == 2 else "an opponent"
    names = {"mover": f"Player {last.mover}", "next": f"Player {field_of(last, 'next')[0]}", "other": other}
    cause = told_of(ending.cause, names) if len(last.ranks) > 1 else ending.cause
    scores = " to ".join(map(str, last.scores))
    return f"{outcome(last.ranks)}: {cause}{f', and the score is {scores}' * ending.counts_scores}."


def rules_html(explanation: Explanation) -> str:
    return "".join(
        f"<h3>{escape(section.title)}</h3>" + "".join(map(_html, section.passages))
        for section in explanation.sections
    )


def _html(passage: Passage) -> str:
    bullets = "".join(f"<li>{_html(bullet)}</li>" for bullet in passage.bullets)
    return f"<p>{escape(passage.text)}</p>" + (bullets and f"<ul>{bullets}</ul>")
