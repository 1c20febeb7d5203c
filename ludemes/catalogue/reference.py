"""The grammar and the reference page, both written from the declarations."""

from __future__ import annotations

import inspect
import textwrap
from collections.abc import Iterable, Iterator

from ludemes.catalogue.declaration import Ludeme
from ludemes.catalogue.index import Catalogue
from ludemes.catalogue.near_misses import choice_words
from ludemes.catalogue.signatures import (
    KindShape,
    ListShape,
    Shape,
    Shapes,
    Signature,
    WordShape,
    answers_to,
    is_declared,
)
from ludemes.catalogue.vocabulary import unsupported
from ludemes.errors import LudemeError, did_you_mean

_WIDTH = 110
_CLAUSES = "Clauses"
_ABOUT_CLAUSES = "The parts of a description that are asked for by name."
_NOTATION = "[a] is optional, a|b is a choice, {a ...} is a list, and <Name> is a kind of ludeme or of word."
_PREFACE = f"""# Ludemes

These are the ludemes that ludogen plays, by kind. `ludogen grammar NAME` prints one ludeme or kind.

```
{_NOTATION}
```"""
_ABOUT_UNSUPPORTED = """Ludii 1.3.12 has these too. Each raises `Unsupported` with its place, as do the few
combinations of arguments that a ludeme above cannot play."""


class Reference:
    """A catalogue, sorted for reading."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        shapes = _shapes_of(catalogue.signatures)
        asked_for = {
            each.kind for each in shapes if isinstance(each, KindShape) and not is_declared(each.kind)
        }
        self._kinds = {kind.__name__: kind for kind in sorted(asked_for, key=lambda kind: kind.__name__)}
        self._groups: dict[str, list[Signature]] = {name: [] for name in (_CLAUSES, *self._kinds)}
        for written in sorted(catalogue.signatures, key=lambda each: (each.ludeme.form.lower(), str(each))):
            name = next((base.__name__ for base in written.ludeme.__mro__ if base in asked_for), _CLAUSES)
            self._groups[name].append(written)
        self._words = _word_lists(shapes)

    def grammar(self) -> str:
        """Every signature, without its meaning."""
        parts = [f"// {_NOTATION}", "\n".join(_filled(str(each), "") for each in self._groups[_CLAUSES])]
        for name in self._kinds:
            choices = [*self._narrower(name), *map(str, self._groups[name])]
            parts.append("\n".join([f"<{name}> ::=", *(_filled(each, "    ") for each in choices)]))
        return "\n\n".join([*parts, *map(_word_rule, self._words)])

    def look_up(self, name: str) -> str:
        """The signatures and meanings of a kind ("Region"), a head ("is") or a form ("is Line")."""
        name = " ".join(name.strip("()<>" if any(map(str.isalpha, name)) else "() ").split())
        everything = [each for group in self._groups.values() for each in group]
        if name in self._kinds:
            found = [each for each in everything if issubclass(each.ludeme, self._kinds[name])]
        else:
            found = [each for each in everything if _is_called(each, name)]
        entries = [f"{_filled(str(each), '')}\n{_filled(_meaning(each), '    ', '')}" for each in found]
        lists = [each for each in self._words if each[0] == name] or _word_lists(_shapes_of(found))
        if not entries and not lists:
            raise self._unknown(name)
        return "\n\n".join([*entries, *map(_word_rule, lists)])

    def page(self) -> str:
        """The reference page, in Markdown."""
        sections = [*self._groups, "Words", "Unsupported"]
        parts = [_PREFACE, _filled(", ".join(f"[{name}](#{name.lower()})" for name in sections), "", "")]
        for name, group in self._groups.items():
            about = _about(self._kinds[name]) if name in self._kinds else _ABOUT_CLAUSES
            if narrower := self._narrower(name):
                about += f" Also any {' or '.join(f'`{each}`' for each in narrower)}."
            parts += [f"## {name}", about.strip()]
            parts.append("\n".join(f"- `{each}`<br>\n  {_meaning(each)}" for each in group))
        parts += ["## Words", "\n".join(f"- `<{name}>`: {', '.join(words)}" for name, words in self._words)]
        parts += ["## Unsupported", _ABOUT_UNSUPPORTED]
        missing = unsupported(self._catalogue).items()
        parts.append("\n".join(f"- {kind}: {', '.join(f'`{x}`' for x in names)}" for kind, names in missing))
        return "\n\n".join(filter(None, parts))

    def _narrower(self, name: str) -> list[str]:
        kind = self._kinds.get(name)
        return [f"<{other}>" for other, cls in self._kinds.items() if kind in cls.__mro__[1:]]

    def _unknown(self, name: str) -> LudemeError:
        missing = [each for names in unsupported(self._catalogue).values() for each in names]
        if any(each == f"({name})" or each.startswith(f"({name} ") for each in missing):
            return LudemeError(f"({name} ...) is Ludii's, but is not implemented")
        forms = [each.ludeme.form for each in self._catalogue.signatures]
        guess = did_you_mean(name, [*forms, *self._kinds, *(each for each, _ in self._words)])
        return LudemeError(
            f'no ludeme or kind is called "{name}"', remedy=guess or f"the kinds are {', '.join(self._kinds)}"
        )


def _is_called(written: Signature, name: str) -> bool:
    head, *words = name.split() or [""]
    fixed, rest = tuple(words[: len(written.keywords)]), words[len(written.keywords) :]
    if not head or not answers_to(written.head, head) or written.keywords[: len(fixed)] != fixed:
        return False
    return not rest or " ".join(rest) in choice_words(written)


def _shapes_of(signatures: Iterable[Signature]) -> list[Shape]:
    def flat(shapes: Shapes) -> Iterator[Shape]:
        for shape in shapes:
            yield from flat(shape.items) if isinstance(shape, ListShape) else (shape,)

    return [shape for each in signatures for slot in each.slots for shape in flat(slot.shapes)]


def _word_lists(shapes: list[Shape]) -> list[tuple[str, tuple[str, ...]]]:
    """The choices of words that are too long to be spelled out in a signature."""
    named = [each for each in shapes if isinstance(each, WordShape) and str(each).startswith("<")]
    return sorted({(each.enum.__name__, tuple(each.words)) for each in named})


def _word_rule(words: tuple[str, tuple[str, ...]]) -> str:
    return _filled(f"<{words[0]}> ::= {' | '.join(words[1])}", "")


def _about(cls: type[Ludeme]) -> str:
    """A kind's docstring goes on to tell programmers how to extend it."""
    return " ".join(inspect.cleandoc(cls.__doc__ or "").partition("\n\n")[0].split())


def _meaning(written: Signature) -> str:
    cls = written.ludeme
    notes = [cls.__doc__ or ""]
    for amount, slots in written.choices():
        names = ", ".join(f"`{slot.label}:`" if slot.label else f"`{str(slot)[1:-1]}`" for slot in slots)
        notes.append(f"Give {amount} one of {names}.")
    if cls.beyond_ludii:
        notes.append("Ludii lacks it.")
    return " ".join(" ".join(notes).split())


def _filled(text: str, indent: str, hanging: str = "    ") -> str:
    return textwrap.fill(
        text,
        _WIDTH,
        initial_indent=indent,
        subsequent_indent=indent + hanging,
        break_long_words=False,
        break_on_hyphens=False,
    )
