"""The English of the rules speaks to the mover. This finds where it names a player, so that it can speak to anyone."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from ludemes.english.players import FOR_YOU

_NAMES = {"your opponent": "other", "the next player": "next"}
_MENTION = re.compile(
    r"\b(?:(?P<article>an )?enemy (?P<noun>\w+)"
    r"|(?P<name>your opponent|the next player|Player \d+|yours?|you)\b(?P<owns>'s)?(?= (?P<word>\w+))?)"
)
_LINKS = {
    "and",
    "or",
    "that",
    "in",
    "on",
    "at",
    "with",
    "to",
    "from",
    "as",
    "is",
    "are",
    "has",
    "have",
    "can",
}
"""After one of these, a possessive stands alone: "a King of Player 1's is"."""
_UNINFLECTED = re.compile(r"can(not)?|could|may|must|would|just|made|\w+ed|and|or|in|on|at|to|with|as|than")
_FOR_OTHERS = {own: other for other, own in FOR_YOU.items()}


class Mention(NamedTuple):
    """A few words that name a player."""

    who: str | int
    """A player's number, or "mover", "next" or "other"."""
    to_them: str
    to_others: str
    """With {} for the player's name."""


def mentions(clause: str) -> list[str | Mention]:
    """The clause in parts."""
    parts: list[str | Mention] = []
    end = 0
    for found in _MENTION.finditer(clause):
        mention, length = _mention(found)
        parts += [clause[end : found.start()], mention]
        end = found.end() + length
    return [part for part in (*parts, clause[end:]) if part]


def told_of(clause: str, names: Mapping[str, str]) -> str:
    """To someone who is not playing. `names` are for the mover, the next player and the other one."""

    def told(part: Mention) -> str:
        return part.to_others.format(f"Player {part.who}" if isinstance(part.who, int) else names[part.who])

    return "".join(part if isinstance(part, str) else told(part) for part in mentions(clause))


def _mention(found: re.Match[str]) -> tuple[Mention, int]:
    """With how much more of the clause it takes up, which is its verb."""
    if noun := found["noun"]:
        thing = f"{'an' if noun[0] in 'aeiouAEIOU' else 'a'} {noun}" if found["article"] else noun
        return Mention("other", f"{thing} of yours", f"{thing} of {{}}'s"), 0
    name, word = found["name"], found["word"] or ""
    who = int(name.split()[1]) if name.startswith("Player") else _NAMES.get(name, "mover")
    if found["owns"] or name in ("your", "yours"):
        stands_alone = name == "yours" or (name != "your" and (not word or word in _LINKS))
        return Mention(who, "yours" if stands_alone else "your", "{}'s"), 0
    if not word or _UNINFLECTED.fullmatch(word):
        return Mention(who, "you", "{}"), 0
    own = word if name == "you" else FOR_YOU.get(word, word.removesuffix("s"))
    other = _FOR_OTHERS.get(word, f"{word}s") if name == "you" else word
    return Mention(who, f"you {own}", f"{{}} {other}"), len(word) + 1
