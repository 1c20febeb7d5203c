"""What is new in a game: how its rules differ from those of the nearest known game."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from textwrap import shorten
from typing import Any, NamedTuple, Self

from evolve.candidates import Candidate
from evolve.genome import canonical, rules_of
from evolve.novelty.known_games import KnownGame
from evolve.novelty.variants import renamed, variants
from evolve.similarity import closest_seed
from ludemes import LudemeError
from ludemes.catalogue import Ludeme, bind, children, to_line, walk
from ludemes.rulebook import Passage, explain_part
from ludemes.rules import Condition, GameRules
from ludogen.report.heredity import RuleChange, described, rule_changes

_CHANGES_TOLD, _WIDTH, _EMPTY_HEADING = 2, 150, 4


class Comparison(NamedTuple):
    """The texts of a game, of its core, and of a known game."""

    game: str
    core: str
    known: str

    @classmethod
    def of(cls, game: Candidate, known: str) -> Self:
        return cls(game.text, game.evaluation.core or game.text, known)


def nearest_text(game: Candidate, seeds: Sequence[Candidate], library: Sequence[KnownGame]) -> str | None:
    """None if that game was compared by its rules alone. Several known games may have one name."""
    texts = [seed.text for seed in seeds if seed.label == game.evaluation.nearest]
    texts += [known.text for known in library if known.name == game.evaluation.nearest and known.text]
    return texts[closest_seed(game.text, texts)] if len(texts) > 1 else next(iter(texts), None)


def new_rules(texts: Comparison, in_english: bool) -> list[dict[str, Any]]:
    """For the page. A board, a number or an ending that seldom decides is not among them."""
    return described(*_pair(texts), in_english)


def summary(texts: Comparison) -> str:
    """The same in a line or two. It is empty if the known game cannot be put into words."""
    with suppress(LudemeError):
        old, new = map(rules_of, _pair(texts))
        changes = sorted(rule_changes(old, new), key=lambda each: (each.section == "Equipment", not each.new))
        inner = {part for each in changes if each.new for child in children(each.new) for part in walk(child)}
        said: set[str] = set()
        told = [line for each in changes if each.new not in inner and (line := _told(each, old, new, said))]
        more = len(told) - _CHANGES_TOLD
        return "\n".join(told[:_CHANGES_TOLD]) + f" (and {more} more)" * (more > 0)
    return ""


def _told(change: RuleChange, old: GameRules, new: GameRules, said: set[str]) -> str:
    """Only the sentences that differ, and have not been said."""
    was, now = _sentences(change.old, old), _sentences(change.new, new)
    if was == now and change.old and change.new:
        was, now = [to_line(change.old)], [to_line(change.new)]
    gone, added = (
        [each for each in one if each not in {*other, *said}] for one, other in ((was, now), (now, was))
    )
    said.update(gone, added)
    new_text, old_text = (shorten(" ".join(each), _WIDTH, placeholder=" ...") for each in (added, gone))
    if not added:
        return f"{change.section}, without: {old_text}" if gone else ""
    return f"{change.section}: {new_text}" + f" Instead of: {old_text}" * bool(gone)


def _pair(texts: Comparison) -> tuple[str, str]:
    """The known game, set out as this one is, and this one's core, unless all that the core lacks is shared."""
    (game, core, known), set_out = map(rules_of, texts), []
    idle = set(walk(game)) - set(walk(core))
    if all(part in set(walk(known)) for part in idle if isinstance(part, Condition)):
        core = game
    for variant in variants(known, core):
        with suppress(LudemeError):
            set_out.append(canonical(bind(renamed(variant, known, core), GameRules)))
    # Set out as itself, it has its equipment in the same order.
    own = canonical(bind(variants(core, core)[0], GameRules))
    return (set_out[closest_seed(own, set_out)] if set_out else canonical(known)), own


def _sentences(part: Ludeme | None, rules: GameRules) -> list[str]:
    if part is None:
        return []
    with suppress(LudemeError):
        return _clauses(explain_part(rules, part))
    return [to_line(part)]


def _clauses(passage: Passage) -> list[str]:
    """A few words that only introduce a list say nothing in a line."""
    *sentences, last = re.split(r"(?<=\.)\s+", passage.text)
    is_empty = bool(passage.bullets) and len(last.split()) <= _EMPTY_HEADING
    return [
        *sentences,
        *[last] * (not is_empty),
        *(each for bullet in passage.bullets for each in _clauses(bullet)),
    ]
