"""The English of a whole game, and of any one part of it."""

from __future__ import annotations

from functools import lru_cache

from engine.board import BoardError
from engine.errors import TooLarge
from ludemes.catalogue import Ludeme, paths, value_at
from ludemes.english.narrator import Narrator
from ludemes.english.prose import plain
from ludemes.errors import LudemeError
from ludemes.library.game import GameRules
from ludemes.library.match import MatchRules
from ludemes.loading import bound_parts
from ludemes.rulebook.explanation import Explanation, Passage, Section
from ludemes.rulebook.layout import count_sentences, passage
from ludemes.rulebook.sections import narrator, section, sheet
from ludemes.sources import Source
from ludemes.syntax import Defines, Options


def explain(
    path_or_tree: Source | GameRules, options: Options = (), ruleset: str | None = None, defines: Defines = ()
) -> Explanation:
    """Writes the rules of a game or a match in English.

    Args:
        path_or_tree: A `.lud` file, or a tree from `read`.
        options: As for `read`.
        ruleset: As for `read`.
        defines: As for `read`.

    Returns:
        The rules in sections. `str` gives them as wrapped text.

    Raises:
        LudemeError: If the description is faulty, or is not implemented.

    Examples:
        >>> import ludemes
        >>> print(ludemes.explain("seeds/squava.lud").sections[1])
        Set-up
        ------
        The board starts empty.
    """
    parts = bound_parts(path_or_tree, defines, options, ruleset)
    try:
        return _explanation(parts)
    except (BoardError, TooLarge) as error:
        raise LudemeError(f"{parts[0].name} cannot be explained: {error}", parts[0].place) from None
    except RecursionError:
        message = f"{parts[0].name} cannot be explained: its rules are nested too deeply"
        raise LudemeError(message, parts[0].place) from None


def _explanation(parts: list[GameRules | MatchRules]) -> Explanation:
    whole, games = parts[0], [part for part in parts if isinstance(part, GameRules)]
    if isinstance(whole, GameRules):
        return sheet(whole)
    match = narrator(games[0])(whole)
    found, count = [section("Match", [match])], count_sentences(match)
    for number, game in enumerate(map(sheet, games)):
        title = f"Game {number} ({game.title})"
        found += [Section(f"{title}: {each.title}", each.passages) for each in game.sections]
        count += game.sentences
    return Explanation(plain(whole.name), tuple(found), count)


@lru_cache(maxsize=4)
def _narrator_of_parts(rules: GameRules) -> Narrator:
    """Kept, since a page asks about many parts of one game."""
    return narrator(rules)


def explain_part(rules: GameRules, part: Ludeme) -> Passage:
    """The English of a ludeme that is somewhere in this game, as it stands at the first such place."""
    say = _narrator_of_parts(rules)
    found = [path for path, value in paths(rules) if value == part]
    path = next((each for each in found if value_at(rules, each) is part), found[0] if found else ())
    for length in range(len(path)):
        form = getattr(value_at(rules, path[:length]), "form", None)
        if form == "end":
            say = say.at_end()
        elif form in ("then", "apply") or path[length] == "apply":
            say = (say.after_move() if form == "then" else say).as_effect()
    return passage(say(part))
