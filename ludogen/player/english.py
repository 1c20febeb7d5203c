"""A game's rules in English, as the page shows them."""

from __future__ import annotations

from html import escape

from ludemes import Explanation
from ludemes.rulebook import Passage, explain_ending
from ludemes.rules import GameRules


def ending_in_words(rules: GameRules, ending: str) -> str:
    return _plain(explain_ending(rules, ending))


def _plain(passage: Passage, indent: str = "") -> str:
    """A line for each bullet. Unlike `str`, it leaves wrapping to the page."""
    inner = indent + "  "
    return passage.text + "".join(f"\n{inner}• {_plain(bullet, inner)}" for bullet in passage.bullets)


def rules_html(explanation: Explanation) -> str:
    return "".join(
        f"<h3>{escape(section.title)}</h3>" + "".join(map(_html, section.passages))
        for section in explanation.sections
    )


def _html(passage: Passage) -> str:
    bullets = "".join(f"<li>{_html(bullet)}</li>" for bullet in passage.bullets)
    return f"<p>{escape(passage.text)}</p>" + (bullets and f"<ul>{bullets}</ul>")
