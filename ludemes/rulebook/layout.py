"""From a marked phrase to sentences and bullets."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ludemes.english.prose import CLOSE, ITEM, JOINT, LISTED, OPEN, STOP, polished, singular
from ludemes.rulebook.explanation import Passage


def passages(text: str) -> tuple[Passage, ...]:
    """Sentences run on in one passage, until one of them leads into bullets."""
    found: list[Passage] = []
    for sentence in _split(text, STOP):
        new = _sentence(sentence)
        if found and not found[-1].bullets:
            new = Passage(f"{found.pop().text} {new.text}", new.bullets)
        found.append(new)
    return tuple(found)


def passage(text: str) -> Passage:
    found = passages(text)
    return found[0] if len(found) == 1 else Passage("As follows:", found)


def in_one_line(clause: str) -> str:
    """A clause that can stand inside a sentence, with its bullets in brackets."""
    flat = clause.replace(OPEN, " (").replace(CLOSE, ")").replace(ITEM, "; ").replace(STOP, "; ")
    return _finished(flat)


def _finished(words: str) -> str:
    return polished(re.sub(f"[{JOINT}{LISTED}]", "", singular(words)))


def count_sentences(text: str) -> int:
    """One that leads into bullets counts as the sentences in them."""
    count = 0
    for sentence in _split(text, STOP) if text else ():
        lists = list(_split_lists(sentence))[1::2]
        count += sum(count_sentences(item) for each in lists for item in _split(each, ITEM)) or 1
    return count


def _sentence(text: str) -> Passage:
    pieces = list(_split_lists(text))
    words, lists = pieces[::2], [_bullets(each) for each in pieces[1::2]]
    if len(lists) > 1:
        words[:-1] = [f"{each} (list {number})" for number, each in enumerate(words[:-1], 1)]
        lists = [tuple(Passage(f"List {number}:", each) for number, each in enumerate(lists, 1))]
    line = _finished("".join(words))
    return Passage(f"{line[:1].upper()}{line[1:]}{':' if lists else '.'}", lists[0] if lists else ())


def _bullets(text: str) -> tuple[Passage, ...]:
    items = _split(text, ITEM)
    return passages(items[0]) if len(items) == 1 else tuple(map(passage, items))


def _split(text: str, mark: str) -> list[str]:
    """Leaves bullets whole."""
    parts = [""]
    for index, piece in enumerate(_split_lists(text)):
        first, *rest = [f"{OPEN}{piece}{CLOSE}"] if index % 2 else piece.split(mark)
        parts[-1] += first
        parts += rest
    return parts


def _split_lists(text: str) -> Iterator[str]:
    """Words and outermost lists by turns, beginning and ending with words."""
    depth = start = 0
    for mark in re.finditer(f"[{OPEN}{CLOSE}]", text):
        depth += 1 if mark[0] == OPEN else -1
        if depth == (mark[0] == OPEN):
            yield text[start : mark.start()]
            start = mark.end()
    yield text[start:]
