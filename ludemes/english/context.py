"""Where in a game a ludeme stands as it is worded. The classes of words, and last the narrator, build on it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Self

from engine.board import SiteKind
from ludemes.catalogue import Ludeme, Sort, Value, to_line
from ludemes.english.facts import Facts
from ludemes.english.prose import plain, series


@dataclass(frozen=True)
class WordingContext:
    facts: Facts
    kind: SiteKind
    names: tuple[tuple[str, str], ...] = ()
    """What the registers are called here."""
    live: frozenset[str] | None = None
    """The registers that some enclosing ludeme may have set. None for a part that is worded on its own."""
    choosing: bool = True
    """Moves are alternatives to choose from, and not effects to carry out."""
    probing: bool = False
    """All that matters of moves is whether there are any."""
    afterwards: bool = False
    """The last move is the mover's own, just made."""
    judging: bool = False
    """In an end rule, where it is settled who moves next."""
    denying: bool = False
    """For the one ludeme being worded: say that it does not hold."""
    wanted: Sort | None = None
    """For the one ludeme being worded: what its number stands for."""

    def value(self, given: Value | None, sort: Sort | None = None) -> str:
        raise NotImplementedError

    def clause(self, condition: Ludeme, holds: bool = True) -> str:
        raise NotImplementedError

    def afresh(self) -> Self:
        return replace(self, denying=False, wanted=None)

    def contrary(self) -> Self:
        return replace(self, denying=not self.denying)

    def naming(self, **names: str) -> Self:
        new = {register.rstrip("_"): name for register, name in names.items()}
        return replace(self, names=tuple((dict(self.names) | new).items()))

    def on(self, kind: SiteKind | None) -> Self:
        return replace(self, kind=kind or self.kind)

    def as_effect(self) -> Self:
        return replace(self, choosing=False)

    def as_choice(self, probing: bool = False) -> Self:
        return replace(self, choosing=True, probing=probing)

    def after_move(self) -> Self:
        return replace(self, afterwards=True, names=())

    def at_end(self) -> Self:
        return replace(self.after_move(), judging=True)

    def define(self, term: str, meaning: str) -> None:
        self.facts.terms.setdefault(term, meaning)

    def yes(self, affirmed: str, denied: str) -> str:
        return denied if self.denying else affirmed

    def flagged(self, flag: Value | None, text: str, when: bool = True) -> str:
        """The text if a switch is set that way. A switch may be a condition."""
        if flag is None or self.reads(flag, str(not when)):
            return ""
        if self.reads(flag, str(when)):
            return text
        assert isinstance(flag, Ludeme)
        return f"{text.rstrip()} (only if {self.clause(flag, when)}){' ' * text.endswith(' ')}"

    @staticmethod
    def reads(given: Value | None, *texts: str) -> bool:
        """Whether an argument is written just so. An idiom that is matched whole can drop nothing."""
        return given is not None and to_line(given) in texts

    @staticmethod
    def quoted(name: str | tuple[str, ...]) -> str:
        return series((f'"{plain(each)}"' for each in ((name,) if isinstance(name, str) else name)), "or")
