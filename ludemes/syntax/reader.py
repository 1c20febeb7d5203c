"""Reading a description: parse, fill in options, expand defines, build the tree."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from engine.errors import InvalidType
from ludemes.errors import LudemeError, strings
from ludemes.syntax.decoding import with_newlines
from ludemes.syntax.define_library import DefineLibrary, Defines
from ludemes.syntax.defines import Define, expand_defines, take_defines
from ludemes.syntax.files import PathLike, read_text
from ludemes.syntax.formatter import format_node
from ludemes.syntax.limits import MAX_FILE_BYTES, check_length
from ludemes.syntax.metadata import parse_despite_metadata, read_metadata
from ludemes.syntax.node_builder import NodeBuilder
from ludemes.syntax.nodes import Call, Node
from ludemes.syntax.old_spellings import modernise, modernise_node
from ludemes.syntax.options import Ruleset, choose, fill_option, find_ruleset, names_in_force
from ludemes.syntax.parser import Document, parse_document
from ludemes.syntax.square_brackets import blaming_square_brackets
from ludemes.syntax.terms import Group
from ludemes.syntax.top_level import only_game, without_ignored

Options: TypeAlias = str | Iterable[str]


@dataclass(frozen=True, slots=True)
class Tree:
    """A description with its options, defines and ranges expanded. `str` gives the game, without metadata.

    Examples:
        >>> import ludemes
        >>> ludemes.read("seeds/squava.lud").game.head
        'game'
    """

    game: Call
    """`(game ...)` or `(match ...)`."""
    metadata: Call | None = None
    """None when the file has none, or none that can be read."""

    def __str__(self) -> str:
        return format_node(self.game)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """How Hypothesis and IPython show it."""
        printer.text(str(self))


def read(path: PathLike, options: Options = (), ruleset: str | None = None, defines: Defines = ()) -> Tree:
    """Reads a `.lud` file. Only the syntax is checked, so any ludeme reads, implemented or not.

    Args:
        path: The file.
        options: Items such as "Board Size/7x7". They override those that the ruleset selects.
        ruleset: The name of one of the file's rulesets, with or without "Ruleset/".
        defines: Folders of `.def` files, such files, or `Ludii.jar`. The earliest that has a name wins.

    Returns:
        The description, expanded.

    Raises:
        LudemeError: If the file cannot be read, or lacks such an option, ruleset or define.

    Examples:
        >>> import ludemes
        >>> str(ludemes.read("seeds/squava.lud")).splitlines()[:2]
        ['(game "Squava"', '    (players 2)']
    """
    return parse(read_text(path), str(path), options, ruleset, defines)


def parse(
    text: str, file: str = "<text>", options: Options = (), ruleset: str | None = None, defines: Defines = ()
) -> Tree:
    """Reads a description from text, as `read` does from a file. `file` names it in errors."""
    text = _checked(text, file)
    library = DefineLibrary(defines)
    asked = strings(options, 'options such as ["Board Size/7x7"]')
    if not isinstance(ruleset, str | None):
        raise InvalidType(f"expected the name of one ruleset, not {ruleset!r}")
    with blaming_square_brackets(text, file, library.names):
        document = parse_despite_metadata(text, file)
        selected = None if ruleset is None else find_ruleset(document.rulesets, ruleset, file)
        variant = Variant(document, file, asked, selected, library)
        return Tree(variant.game(variant.rules, variant.defines), variant.metadata())


def option_names(path: PathLike) -> list[str]:
    """Every item of every option that a file declares, such as "Board Size/7x7"."""
    document = parse_despite_metadata(_checked(read_text(path), str(path)), str(path))
    return [option.name_of(item) for option in document.options for item in option.items]


def parse_node(text: str) -> Node:
    """Reads one expression, such as `(board (hex 5))`."""
    text = _checked(text, "<text>")
    with blaming_square_brackets(text, "<text>"):
        document = parse_document(text, "<text>")
        nodes = NodeBuilder().nodes(document.body.terms)
    if len(nodes) != 1 or document.options or document.rulesets:
        place = nodes[1].place if len(nodes) > 1 else document.body.place
        raise LudemeError("expected exactly one expression", place, "write one, such as (board (hex 5))")
    return modernise_node(nodes[0])


class Variant:
    """A document with its options chosen and filled in. Its own defines are set aside, and not yet expanded."""

    def __init__(
        self, document: Document, file: str, asked: list[str], ruleset: Ruleset | None, library: DefineLibrary
    ) -> None:
        chosen = list(zip(document.options, choose(document.options, asked, ruleset, file), strict=True))
        body = document.body
        for option, item in chosen:
            body = fill_option(body, option, item)
        self.defines: dict[str, Define] = {}
        self._body = body = take_defines(body, self.defines)
        self.rules = without_ignored(body)
        self.file, self.library = file, library
        self._markers = [marker for option in document.options for marker in option.markers()]
        names = [option.name_of(item) for option, item in chosen]
        self._in_force = names_in_force(names, ruleset, document.rulesets)

    def game(self, rules: Group, defines: dict[str, Define]) -> Call:
        library = self.library
        builder = NodeBuilder(self._markers, library.names.union(self.defines), library.is_given)
        return modernise(only_game(expand_defines(rules, defines, library.find), builder, self.file))

    def metadata(self) -> Call | None:
        return read_metadata(self._body, self.defines, self._in_force)


def _checked(text: str, file: str) -> str:
    if not isinstance(text, str):
        raise InvalidType(f"expected Ludii text, such as '(hex 5)', not {type(text).__name__}")
    if len(text) > MAX_FILE_BYTES:
        raise LudemeError(f"{file} is longer than the limit of {MAX_FILE_BYTES:,} characters")
    check_length(text, file)
    return with_newlines(text)
