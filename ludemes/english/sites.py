"""Words for sites and regions.

A region's English is a name ("the top row"), a list of coordinates, or a description ("empty cell(s)").
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Self

from engine.board import SiteKind
from engine.board.tracks import END
from ludemes.catalogue import Ludeme, Value
from ludemes.catalogue.declaration import Sort
from ludemes.english import prose
from ludemes.english.coordinates import SiteLabels
from ludemes.english.players import PlayerWords
from ludemes.english.prose import JOINT, LISTED, an, inflected, is_description, plural, series, singular

_NOUNS = {SiteKind.Cell: "cell", SiteKind.Vertex: "point", SiteKind.Edge: "edge"}
_REGISTERS = {
    "from": "the piece's {}", "to": "the destination", "between": "the {} passed over", "site": "that {}",
    "level": "that level", "player": "that player", "pips": "the die's number", "value": "N",
    "track": "the number of that track", "region": "that group", "team": "that team",
}  # fmt: skip
_OCCUPANTS = {
    "the piece's {}": "the piece", "the {} jumped over": "the piece jumped over",
    "the {} just played": "the piece just played", "the {} last played": "the piece last played",
    "the {} just moved to": "the piece just moved", "the {} last moved to": "the piece last moved",
    "the trapped {}": "the trapped piece",
}  # fmt: skip
_TRAVELS = ("move Step", "move Slide", "move Hop", "move Leap", "move")
_NEAR, _FAR, _DEEPEST = 0xE100, 0xE200, 0xFF
"""Marks that stand for the site of a loop at each depth; and for it inside another loop, where it needs a letter."""
_LONGEST_LISTING = 40


class SiteWords(PlayerWords):
    @property
    def coordinates(self) -> SiteLabels:
        return self.facts.coordinates(self.kind)

    @property
    def noun(self) -> str:
        is_pit = self.facts.has("sow", "mancalaBoard") and self.kind is self.facts.setup.board.kind
        return "pit" if is_pit else _NOUNS[self.kind]

    @property
    def head(self) -> str:
        return inflected(self.noun)

    def register(self, name: str) -> str:
        if name in dict(self.names):
            return dict(self.names)[name]
        if name in ("from", "to", "between", "site") and self.live is not None and name not in self.live:
            return f"no {self.noun} at all (the rule names one, but nothing says which)"
        return _REGISTERS[name].format(self.noun)

    def site(self, given: Value | None) -> str:
        """By default, where the last move ended."""
        if given is not None:
            return self.value(given, Sort.SITE)
        when = "just" if self.afterwards else "last"
        if self.facts.has("move Add", "move Shoot", "move Claim", "move Select") or not self.facts.has(
            *_TRAVELS
        ):
            return f"the {self.noun} {when} {'chosen' if self.facts.has('sow') else 'played'}"
        return f"the {self.noun} {when} moved to"

    def subject(self, given: Value | None) -> str:
        """A site, or the piece on it if that has a name."""
        site = self.site(given)
        known = {place.format(self.noun): piece for place, piece in _OCCUPANTS.items()}
        return known.get(site) or site.removeprefix(f"the {self.noun} of ")

    def piece_on(self, given: Value | None) -> str:
        site, subject = self.site(given), self.subject(given)
        return subject if subject != site else f"the piece {'in' if site.endswith('hand') else 'on'} {site}"

    def label(self, site: int) -> str:
        labels = self.coordinates.labels
        if 0 <= site < len(labels):
            return labels[site]
        for hand in self.facts.setup.hands:
            if site in hand.sites:
                owner = (
                    "the shared" if hand.owner == self.facts.setup.shared else f"{self.seat(hand.owner)}'s"
                )
                place = f"place {site - hand.sites.start + 1} of " * (len(hand.sites) > 1)
                return f"{place}{owner} {'dice' if hand.name.startswith('Dice') else 'hand'}"
        return "the exit of the track" if site == END else "off the board"

    def listing(self, sites: Iterable[int]) -> str:
        coordinates, sites = self.coordinates, sorted(set(sites))
        on_board = [site for site in sites if 0 <= site < len(coordinates.labels)]
        if on_board == sites:
            return coordinates.listing(sites) if sites else f"no {self.noun}"
        return LISTED + series(map(self.label, sites))

    def route(self, sites: Iterable[int]) -> str:
        coordinates = self.coordinates
        stages: list[str] = []
        for on_board, run in groupby(sites, lambda site: 0 <= site < len(coordinates.labels)):
            stretch = list(run)
            stages += coordinates.route(stretch) if on_board else map(self.label, stretch)
        return ", ".join(stages)

    def fixed(self, sites: Iterable[int]) -> str:
        """A region by its coordinates, or by a name for them."""
        sites, board = set(sites), set(range(len(self.coordinates.labels)))
        listing = self.listing(sites)
        if sites == board:
            return self.head
        if sites < board and len(rest := self.listing(board - sites)) < min(
            len(listing) // 2, _LONGEST_LISTING
        ):
            return f"{self.head} {'other than' if rest.startswith(LISTED) else 'outside'} {rest}"
        is_long = len(listing) > _LONGEST_LISTING and self.facts.repeated is not None
        return self.facts.name_for("area", listing) if is_long else listing

    def landmark(self, name: str, region: Ludeme) -> str:
        """A name for a part of the board, whose coordinates go among the terms."""
        members = self.facts.members(region)
        if self.kind is not self.facts.setup.board.kind:
            name += f" ({self.noun}s)"
        if members is not None:
            self.define(name, self.listing(members))
        return name

    def numbering(self) -> None:
        sites = range(len(self.coordinates.labels))
        self.define(
            f"{self.noun} numbers", f"the {self.noun}s count from 0 in this order: {self.route(sites)}"
        )

    def region(self, given: Value | None) -> str:
        """As the ludeme gives it. A site, or several, counts as a list."""
        if isinstance(given, Ludeme) and not hasattr(given, "sort"):
            return self.value(given, Sort.REGION_NAME)
        return LISTED + self.site(given)

    def description(self, given: Value | None) -> str:
        text = self.region(given)
        if is_description(text):
            return text
        return f"{self.head} {'among' if text.startswith(LISTED) else _within(text)} {text}"

    def any(self, given: Value | None) -> str:
        return self._quantified(self.region(given), "any")

    def every(self, given: Value | None) -> str:
        return self._quantified(self.region(given), "each")

    def some(self, given: Value | None) -> str:
        """One to choose, or all to act on."""
        return self.any(given) if self.choosing else self.every(given)

    def _quantified(self, text: str, word: str) -> str:
        if is_description(text):
            return f"{word} {singular(text)}"
        if not text.startswith(LISTED):
            return text if text == f"no {self.noun}" else f"{word} {self.noun} {_within(text)} {text}"
        return f"{word} of {text}" if _is_several(text) else text[1:]

    def exactly(self, given: Value | None) -> str:
        """Each site of a region, by its coordinates if they are fixed."""
        members = self.facts.members(given) if isinstance(given, Ludeme) else None
        if members is None and isinstance(given, tuple):
            labels = [self.site(each) for each in given]
            sites = [site for site, label in enumerate(self.coordinates.labels) if label in labels]
            members = tuple(sites) if len(sites) == len(labels) else None
            if members is None:
                return f"each of {series(labels)}"
        if members is not None and set(members) == set(range(len(self.coordinates.labels))):
            return f"every {self.noun}"
        return self.every(given) if members is None else self._quantified(self.listing(members), "each")

    def membership(self, given: Value, denied: bool = False) -> str:
        """The predicate of a site that is in the region: "is empty"."""
        text, verb = self.region(given), "is not" if denied else "is"
        if not is_description(text):
            among = f"{_within(text)} " if not text.startswith(LISTED) else "one of " * _is_several(text)
            return f"{verb} {among}{text}"
        before, after = map(singular, prose.around_head(text))
        if JOINT in after or " that " in after[1:] or (before and after) or after.startswith(" for "):
            return f"{verb} {an(text)}".replace(JOINT, "")
        if after.startswith(" that "):
            said = after.removeprefix(" that ")
            if not denied:
                return said
            return f"does not hold {said[6:]}" if said.startswith("holds ") else f"is not {an(text)}"
        return f"{verb} {(before + after).strip() or 'on the board'}"

    def visiting(self, noun: str, words: Callable[[Self], str], *registers: str) -> tuple[str, str, str]:
        """Words a body about the site that a loop has reached. Gives the noun, the body, and a mark in it.

        The mark is for the caller to replace. If an inner loop speaks of this site, it gets a letter instead.
        """
        depth = min(int(dict(self.names).get("depth", 0)), _DEEPEST)
        near, far = chr(_NEAR + depth), chr(_FAR + depth)
        former = {name: f"the former {self.noun}" for name, text in self.names if text == f"that {self.noun}"}
        body = words(self.naming(**former).naming(**dict.fromkeys(registers, near), depth=str(depth + 1)))
        body = body.translate({_NEAR + outer: _FAR + outer for outer in range(depth)})
        if far not in body:
            return noun, body, near
        letter = "XYZ"[depth % 3] + "'" * (depth // 3)
        return f"{noun} (call it {letter})", body.replace(far, letter).replace(near, letter), near

    def can_define(self, text: str) -> bool:
        """Whether the text can stand among the terms, away from the loops that it is in."""
        return self.facts.repeated is not None and not self.speaks_of_a_loop(text)

    @staticmethod
    def speaks_of_a_loop(text: str) -> bool:
        return any(_NEAR <= ord(each) <= _FAR + _DEEPEST for each in text)

    def that(self, description: str) -> str:
        """The site that a loop over these has reached, which need not be of the kind that is played on."""
        noun = prose.head_of(description) if is_description(description) else ""
        return f"that {noun if noun in _NOUNS.values() else self.noun}"

    def such(self, noun: str, condition: Ludeme | None, *registers: str, called: str = "") -> str:
        """A description of the sites that meet a condition, in which the registers stand for the site."""
        if condition is None or self.reads(condition, "True"):
            return noun
        noun, body, mark = self.visiting(noun, lambda say: say.value(condition), *registers)
        said = prose.predicate(body, mark)
        if said is not None:
            return prose.narrowed(noun, said.replace(mark, called or "it"))
        if called:
            return f"{noun}, provided that {body.replace(mark, called)}"
        return f"{noun} for which {body.replace(mark, self.that(noun))}".replace(JOINT, "")

    def which(self, condition: Ludeme, *registers: str) -> str:
        """A relative clause, to follow the site's noun."""
        before, after = prose.around_head(self.such(self.head, condition, *registers))
        return after.lstrip() or f"that {inflected('is', 'are')} {before.strip()}"

    def occupant(self, condition: Ludeme | None, *registers: str) -> str:
        """Like `such`, but "enemy piece" for "cell that holds an enemy piece"."""
        text = self.such(self.head, condition, *registers)
        if text == f"occupied {self.head}":
            return inflected("piece")
        labels = f"{LISTED}?[A-Z]\\d[^a-z]*(?:and \\w+)?"
        spared = f"{self.noun} that holds an (enemy )piece,? and{JOINT} is not (?:one of )?({labels})"
        if safe := re.fullmatch(spared, singular(text)):
            return f"{safe[1]}{inflected('piece')} (but not on {safe[2]})"
        held = re.fullmatch(f"{self.noun} that holds an? ([\\w ']*)piece([\\w ']*)", singular(text))
        if held:
            return f"{held[1]}{inflected('piece')}{held[2]}"
        kind = re.fullmatch(
            f"{self.noun} that holds an? ((?:\\w+ )?[A-Z]\\w*)( of [\\w ']*)?", singular(text)
        )
        return f"{inflected(kind[1], f'{kind[1]} pieces')}{kind[2] or ''}" if kind else text

    def all(self, given: Value | None) -> str:
        text = self.region(given)
        return f"the {plural(text)}" if is_description(text) else text


def _within(name: str) -> str:
    return "on" if name.endswith((" rim", " edge", " side", " perimeter")) else "in"


def _is_several(listing: str) -> bool:
    return not listing[1:].startswith(("the ", "(")) and (" and " in listing or "\N{EN DASH}" in listing)
