"""Words any ludeme. A declaration's `in_english` method is handed one of these, as `say`."""

from __future__ import annotations

import re
from dataclasses import replace
from enum import Enum
from typing import ClassVar

from engine.board import Compass, Direction, Relation, Relative, SiteKind
from ludemes.catalogue import Ludeme, Value, children
from ludemes.catalogue.declaration import Sort
from ludemes.english import prose, templates
from ludemes.english.prose import an, plain, sentences, series, under
from ludemes.english.stock_phrases import StockPhrases

_WORTH_A_NAME = {"move": 170, "phrase": 64, "last": 80}
_NUMBERED = (Sort.SITE, Sort.PLAYER, Sort.PIECE)


class Worded(Ludeme):
    """A ludeme that has English, as all those of the library do."""

    english: ClassVar[str] = ""
    """Its wording, as a template for `ludemes.english.templates`."""
    unspoken: ClassVar[tuple[str, ...]] = ()
    """Fields that the English leaves out, since they have no effect on play or only a picture can show it."""

    def in_english(self, say: Narrator) -> str:
        """Its English. Override where that depends on the context, or folds several arguments into one phrase."""
        return say.fill(self, self.english)

    def echoing(self, english: str, consequence: str) -> str:
        """The English of its `then`, less what would only repeat its own."""
        return consequence


class Narrator(StockPhrases):
    def __call__(self, given: Value | None) -> str:
        return self.value(given)

    def fill(self, node: Ludeme, template: str) -> str:
        return templates.fill(self, node, template)

    def value(self, given: Value | None, sort: Sort | None = None) -> str:
        """The English of whatever a field holds. `sort` says what a number or a string stands for."""
        if isinstance(given, Ludeme):
            text = self._ludeme(given, sort)
            is_loose = hasattr(given, "sites") and sort is not Sort.REGION_NAME and prose.is_description(text)
            return f"the {prose.plural(text)}" if is_loose else text
        if isinstance(given, tuple):
            return series(self.value(each, sort) for each in given)
        if isinstance(given, Enum):
            return self._word(given)
        if isinstance(given, str):
            if sort is Sort.PIECE_NAME:
                return an(self.piece_noun(given))
            if sort in (Sort.SITE, Sort.COORDINATE):
                site = self.coordinates.board.site_at(given)
                return "off the board" if site is None else self.label(site)
            return plain(given) if sort is Sort.PIECE_KIND else self.quoted(given)
        return self.constant(given, sort) if isinstance(given, int) else f"{given:g}"

    def constant(self, number: int, sort: Sort | None) -> str:
        words = {Sort.SITE: self.label, Sort.PLAYER: self.seat, Sort.PIECE: self.piece_numbered}
        return words[sort](number) if sort in words else "infinity" if number >= 10**9 else str(number)

    def clause(self, condition: Ludeme, holds: bool = True) -> str:
        """That a condition holds, or that it does not."""
        return self._ludeme(condition, None, denying=not holds)

    def number(self, given: Value | None) -> str:
        """As a plain amount, even if it is a site's or a player's."""
        return self.value(given, Sort.AMOUNT)

    def term(self, given: Ludeme) -> str:
        """A number inside arithmetic."""
        text = self.number(given)
        return f"({text})" if re.search(" (plus|minus|times|divided) ", text) and text[0] != "(" else text

    def effect(self, moves: Ludeme | None) -> str:
        return "do nothing" if moves is None else self.as_effect().value(moves)

    def choice(self, moves: Ludeme) -> str:
        """Moves that are only asked about, to stand inside a sentence."""
        text = self.as_choice(probing=True).value(moves)
        is_simple = prose.is_flat(text) and not text.startswith("if ")
        return text if is_simple else prose.bullets("make this move", [text])

    def nicknamed(self, noun: str, description: str, is_last: bool = False) -> str:
        """A description that is short enough to stand in the middle of a sentence, or at its end."""
        is_short = is_last and prose.is_flat(description) and len(description) <= _WORTH_A_NAME["last"]
        if is_short or not re.search(" (that|for which) ", description) or not self.can_define(description):
            return description
        name = self.facts.name_for(noun, an(description))
        return prose.inflected(name, name.replace(" ", "s ", 1))

    def _word(self, word: Enum) -> str:
        if isinstance(word, Direction | Relative | Relation):
            return self.ways(word)
        if isinstance(word, Compass):
            return self.compass(word)
        if isinstance(word, SiteKind):
            return self.on(word).noun
        if hasattr(word, "is_team"):
            return self.role(word.value)
        return re.sub("(?<=[a-z])(?=[A-Z0-9])", " ", word.value).lower()

    def _ludeme(self, node: Ludeme, sort: Sort | None, denying: bool = False) -> str:
        assert isinstance(node, Worded)
        given = (getattr(node, name, None) for name in ("kind", "on"))
        kind = next((each for each in given if isinstance(each, SiteKind)), None)
        live = None if self.live is None else self.live.union(*node.binds.values())
        say = replace(self.on(kind), denying=denying, wanted=sort, live=live)
        key = (node, say)
        self.facts.uses[key] += 1
        if key not in self.facts.said:
            text = say._number(node) if hasattr(node, "sort") else say._rule(node)
            sees_hands = kind is SiteKind.Cell and self.facts.setup.hands
            is_plain = say.noun in text or sees_hands or say.speaks_of_a_loop(text)
            if say.kind is not self.kind and not is_plain:
                text += f" (on {say.noun}s)"
            self.facts.said[key] = say._shortened(node, text) if key in (self.facts.repeated or ()) else text
        return self.facts.said[key]

    def _number(self, node: Worded) -> str:
        own: Sort | None = getattr(node, "sort", None)
        sort = self.wanted or own
        is_store = node.form == "mapEntry" and sort is Sort.SITE and self.facts.has("sow")
        if (sort or not node.form) and not is_store and (number := self.facts.constant(node)) is not None:
            return self.constant(number, sort)
        text = node.in_english(self)
        if own is Sort.PLAYER and sort is Sort.PIECE and text in ("you", "your opponent"):
            return self.default_piece(text)
        if (
            sort is own
            or (sort not in _NUMBERED and own not in _NUMBERED)
            or getattr(node, "words_any_sort", False)
        ):
            return text
        if own is Sort.SITE:
            self.numbering()
        if own in _NUMBERED:
            text = f"the number of {text}" if text != "you" else "your player number"
        return self.numbered(text)

    def _rule(self, node: Worded) -> str:
        if children(node) and (members := self.facts.members(node)) is not None:
            return self.fixed(members)
        text, then = node.in_english(self), getattr(node, "then", None)
        if then is None or not hasattr(node, "drops_then") or node.drops_then or self.probing:
            return text
        forgets = node.form.split()[0] == "move" and self.live is not None
        consequence = (replace(self, live=frozenset()) if forgets else self).value(then)
        consequence = node.echoing(text, consequence)
        lead: str = getattr(node, "english_then", "")
        if not lead:
            lead = "after any such move" if prose.has_branches(text) else "then"
            if not self.choosing and (lead != "then" or node.form in ("and", "or")):
                lead = "after each change that this makes"
            return sentences(text, prose.leading(lead, consequence))
        return sentences(text, under(lead, consequence))

    def _shortened(self, node: Ludeme, text: str) -> str:
        """A long phrase that comes up again is defined once."""
        if not self.can_define(text):
            return text
        if hasattr(node, "drops_then"):
            if len(text) < _WORTH_A_NAME["move"]:
                return text
            verb, noun = ("make", "move") if self.choosing else ("apply", "rule")
            return f"{verb} {self.facts.name_for(noun, text)}"
        if len(prose.singular(text)) < _WORTH_A_NAME["phrase"]:
            return text
        if hasattr(node, "sites") and not hasattr(node, "if_") and self.wanted is Sort.REGION_NAME:
            return self.facts.name_for(
                "area", f"the {prose.plural(text)}" if prose.is_description(text) else text
            )
        if hasattr(node, "sort"):
            sort = self.wanted or node.sort
            if sort not in (Sort.PLAYER, Sort.PIECE):
                return self.facts.name_for(self.noun if sort is Sort.SITE else "number", text)
        return text
