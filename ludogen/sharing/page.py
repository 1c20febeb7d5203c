"""A page for one game, with its rules beside the board."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from html import escape
from string import Template
from typing import Any

import ludemes
from engine import Game
from ludemes.rules import GameRules
from ludogen.pages import assemble, asset, optional_part, to_json
from ludogen.player.english import rules_html
from ludogen.player.payloads import replay, script
from ludogen.sharing.sheet import figures_html, leaves_html, sheet_of

_ASSETS = (
    "player/player.css",
    "sharing/page.css",
    "sharing/sheet.css",
    "sharing/printing.js",
    "sharing/page.js",
)
FOR_SHARING = ("sharing/sheet.css", "sharing/printing.js", "sharing/buttons.js")
"""The assets of a page from which a game can be saved or printed. It also needs the `blank_page` as its data "page"."""


def illustrated_rules(game: Game, rules: GameRules, faults: dict[str, str]) -> dict[str, str]:
    """The markup of the `rules` with their figures, and of the `leaves` of the sheet, as far as they can be made."""
    found = {}
    with optional_part("rules", faults):
        found["rules"] = rules_html(ludemes.explain(rules))
        with optional_part("leaves", faults):
            sheet = sheet_of(game, rules)
            found = {"rules": found["rules"] + figures_html(sheet), "leaves": leaves_html(sheet)}
    return found


def page(
    game: Game,
    playable: Mapping[str, Any],
    rules: GameRules,
    players: Sequence[str] | None = None,
    seed: int | None = None,
    choices: Sequence[int] | None = None,
) -> str:
    """Of a game's `payload`. With `choices`, it steps through that game."""
    options: dict[str, object] = {"players": players, "seed": None if seed is None else str(seed)}
    if choices is not None:
        options["replay"] = replay(seed or 0, choices)
    faults: dict[str, str] = {}
    parts = illustrated_rules(game, rules, faults)
    english = parts.get("rules") or f"<p>They cannot be put into English: {escape(faults['rules'])}.</p>"
    options["leaves"] = parts.get("leaves")
    return _assembled(playable["name"], english, playable, options, script([playable]))


def blank_page(library: str) -> str:
    """The same page, for a report to fill in. The report has that script already, so it is left out."""
    whole = _assembled("@name@", "@rules@", "@game@", "@options@", library).replace(library, "@library@")
    return whole.replace(to_json("@game@"), "@game@").replace(to_json("@options@"), "@options@")


def _assembled(name: str, rules: str, playable: object, options: object, library: str) -> str:
    markup = Template(asset("sharing/body.html")).substitute(name=escape(name), rules=rules)
    return assemble(name, _ASSETS, {"game": playable, "options": options}, markup, library)
