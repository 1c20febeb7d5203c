"""Text to terms, by the grammar in `ludii.lark`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any

from ludemes.errors import Place
from ludemes.syntax.nodes import Text, Word
from ludemes.syntax.options import GameOption, OptionItem, Ruleset
from ludemes.syntax.parse_errors import check_case, check_limits, diagnose
from ludemes.syntax.terminals import GRAMMAR, normalised, plain_string, plain_word
from ludemes.syntax.terms import Group, LabelTerm, Term, atoms

if TYPE_CHECKING:
    from lark import Lark, Token, Tree


@dataclass(slots=True)
class Document:
    """A parsed file. Its defines are still among the terms, since an option may supply or change them."""

    body: Group
    options: list[GameOption] = field(default_factory=list)
    rulesets: list[Ruleset] = field(default_factory=list)


def parse_document(text: str, file: str) -> Document:
    from lark import UnexpectedInput

    check_limits(text, file)
    check_case(text, file)
    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        raise diagnose(text, file, error) from None
    reader = _Reader(text, file)
    body = Group("{", reader.terms(tree.children), Place(file, 1, 1, reader.lines[0]))
    return Document(body, reader.options, reader.rulesets)


def tokenise(text: str, file: str) -> list[Token]:
    """Every token, closing brackets included, of a text that parses."""
    from lark import UnexpectedInput

    check_limits(text, file)
    parser = _parser().parse_interactive(text)
    try:
        tokens = parser.exhaust_lexer()
        parser.feed_eof()  # type: ignore[no-untyped-call]
    except UnexpectedInput as error:
        raise diagnose(text, file, error) from None
    return tokens


@cache
def _parser() -> Lark:
    from lark import Lark

    def respelling(plain: Callable[[str], str]) -> Callable[[Token], Token]:
        return lambda token: token if token.isascii() else token.update(value=plain(token))

    word, string = respelling(plain_word), respelling(plain_string)
    return Lark(GRAMMAR, parser="lalr", lexer_callbacks={"WORD": word, "LABEL": word, "STRING": string})


class _Reader:
    """Turns lark's tree into terms, and sets the options and rulesets aside."""

    def __init__(self, text: str, file: str) -> None:
        self.text, self.file, self.lines = text, file, text.split("\n")
        self.options: list[GameOption] = []
        self.rulesets: list[Ruleset] = []

    def place(self, token: Any) -> Place:
        return Place(self.file, token.line, token.column, self.lines[token.line - 1])

    def string(self, token: Any) -> Text:
        return Text(normalised(token.value[1:-1]).replace('\\"', '"'), self.place(token))

    def terms(self, children: Iterable[Any]) -> list[Term]:
        terms: list[Term] = []
        for child in children:
            if isinstance(child, str):
                terms.append(self.atom(child))  # type: ignore[arg-type]
                continue
            opener, *inside = child.children
            place = self.place(opener)
            if child.data == "option":
                self.options.append(self.option(inside))
            elif child.data == "rulesets":
                self.rulesets += [self.ruleset(tree) for tree in inside if not isinstance(tree, str)]
            elif child.data == "define":
                terms.append(Group("(", [Word("define", place), *self.terms(inside)], place))
            else:
                terms.append(Group(opener.value, self.terms(inside), place))
        return terms

    def atom(self, token: Token) -> Term:
        if token.type == "STRING":
            return self.string(token)
        if token.type == "LABEL":
            end = token.end_pos or 0
            return LabelTerm(
                token.value[:-1].rstrip(), self.place(token), not self.text[end : end + 1].isspace()
            )
        return Word(token.value, self.place(token))

    def option(self, children: list[Any]) -> GameOption:
        heading, tag, _args, names, _brace, *items = children
        return GameOption(
            self.string(heading),
            tag.value.strip("<>"),
            tuple(
                name
                for token in names.children[1:]
                for name in str(token).replace(">", "<").split("<")
                if name
            ),
            tuple(self.item(item) for item in items),
        )

    def item(self, tree: Tree[Token]) -> OptionItem:
        values = [self.terms(child.children[1:-1]) for child in tree.children if not isinstance(child, str)]
        return OptionItem(self.string(tree.children[1]), tuple(values), _stars(tree))

    def ruleset(self, tree: Tree[Token]) -> Ruleset:
        terms = self.terms(tree.children[2:])
        # What follows `variations:` lists alternatives, not selections.
        labels = [at for at, term in enumerate(terms) if isinstance(term, LabelTerm)]
        chosen = Group("{", terms[: min(labels, default=len(terms))], None)
        return Ruleset(self.string(tree.children[1]), tuple(a for a in atoms(chosen) if isinstance(a, Text)))


def _stars(tree: Tree[Token]) -> int:
    last = tree.children[-1]
    return len(last) if isinstance(last, str) and last.type == "STARS" else 0
