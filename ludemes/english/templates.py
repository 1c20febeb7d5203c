"""The templates that declarations give as `english`.

| Write | For |
|---|---|
| `{field}` | The field's English |
| `{field:style}` | The same through a method of the narrator, such as `whose` or `any` |
| `{field:that}` | A condition on a site, as a relative clause |
| `{field|text}` | The text, if the field is left out |
| `[text {field}]` | Nothing, if the field is left out |
| `[{flag?}text]`, `[{flag!}text]` | The text, if the flag is true; or if it is false |
| `<is/is not>` | The first, or the second where the clause is denied |
| `$site`, `$sites`, `$piece`, `$pieces` | "cell", "points", "seed" and so on |
| `@` | The site's noun with its number left open, as the head of a description |

Where the wording depends on the context, override `in_english(say)` instead. `say(x)` words an argument,
`say.naming(to="the destination")` says what to call `(to)`, `say.such(...)` folds a condition into a noun, and
`say.define(...)` adds a term to the rules' glossary. The narrator words a move's `then` by itself.
"""

from __future__ import annotations

import re

from ludemes.catalogue import Ludeme, signature
from ludemes.catalogue.declaration import Sort
from ludemes.english.prose import plural, singular
from ludemes.english.stock_phrases import StockPhrases
from ludemes.errors import Unsupported

_TOKEN = r"\[([^\]]*)\]|\{(\w+)([?!])?(?::(\w+))?(?:\|([^}]*))?\}|<([^/>]*)/([^>]*)>|\$(site|piece)(s?)|@"
_SITE_REGISTERS = ("to", "site", "between")


def fill(say: StockPhrases, node: Ludeme, template: str) -> str:
    if not template:
        raise Unsupported(f"({node.form} ...) has no English", node.place)
    text = _expand(say, node, template)
    return f"it is not the case that {text}" if say.denying and "<" not in template else text


def _expand(say: StockPhrases, node: Ludeme, template: str) -> str:
    def token(found: re.Match[str]) -> str:
        optional, name, flag, style, default, affirmed, denied, noun, many = found.groups()
        if optional is not None:
            return _optional(say, node, optional)
        if affirmed is not None:
            return _expand(say, node, denied if say.denying else affirmed)
        if noun is not None:
            return (plural if many else singular)(say.head if noun == "site" else say.token)
        if name is None:
            return say.head
        if default is not None and getattr(node, name) is None:
            return _expand(say, node, default)
        return "" if flag else _field(say.afresh(), node, name, style)

    return re.sub(_TOKEN, token, template)


def _optional(say: StockPhrases, node: Ludeme, template: str) -> str:
    name, flag = re.findall(r"\{(\w+)([?!]?)", template)[0]
    given = getattr(node, name)
    if given is None:
        return ""
    text = _expand(say, node, template)
    return _binding(say.afresh(), node, name).flagged(given, text, flag == "?") if flag else text


def _field(say: StockPhrases, node: Ludeme, name: str, style: str | None) -> str:
    given = getattr(node, name)
    if style == "that":
        about = [each for each in node.binds[name] if each in _SITE_REGISTERS]
        return _binding(say, node, name).which(given, *about)
    if style is not None:
        text: str = getattr(_binding(say, node, name), style)(given)
        return text
    shapes = signature(type(node)).by_name[name].shapes
    sorts = [each.sort for shape in shapes for each in (shape, *getattr(shape, "items", ()))]
    return _binding(say, node, name).value(given, next(filter(None, sorts), Sort.AMOUNT))


def _binding(say: StockPhrases, node: Ludeme, field: str) -> StockPhrases:
    names = dict.fromkeys(_SITE_REGISTERS, f"that {say.noun}") | {"from": f"the starting {say.noun}"}
    return say.naming(**{each: names[each] for each in node.binds.get(field, ()) if each in names})
