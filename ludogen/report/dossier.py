"""What a worker prepares for one game's page."""

from __future__ import annotations

import json
import zlib
from base64 import b64encode
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import ludemes
from engine import PlayError
from evolve.candidates import Candidate
from evolve.chance import derive_seed
from ludemes.catalogue import to_text
from ludogen import player
from ludogen.player.english import rules_html
from ludogen.report.heredity import heredity
from ludogen.report.sample import sample_game

Dossier: TypeAlias = dict[str, Any]
Pending: TypeAlias = Future[Dossier]


@dataclass(frozen=True)
class Order:
    game: Candidate
    parents: tuple[Candidate, ...]
    lud: str | None
    """The text of its file, if it has one."""
    seed: int
    max_plies: int
    is_playable: bool
    """If not, it is never compiled."""


def compile_dossier(order: Order) -> Dossier:
    """A part that cannot be made is left out, and `faults` says why."""
    rules = replace(order.game.rules, name=order.game.label)
    faults: dict[str, str] = {}
    details: dict[str, Any] = {"faults": faults}
    dossier: Dossier = {}

    @contextmanager
    def part(name: str) -> Iterator[None]:
        try:
            yield
        except ludemes.LudemeError as error:
            faults[name] = error.message
        except PlayError as error:
            faults[name] = str(error)

    with part("lud"):
        details["lud"] = order.lud or to_text(rules) + "\n"
    if order.parents:
        details["changes"] = heredity(order.game, order.parents, in_english=order.is_playable)
    if order.is_playable:
        with part("rules"):
            details["rules"] = rules_html(ludemes.explain(rules))
        with part("player"), ludemes.load(rules) as game:
            shown = game.start()
            with part("sample"):
                seed = derive_seed(order.seed, order.game.number, "sample")
                details["sample"], shown = sample_game(game, seed, order.max_plies)
            dossier["picture"] = _packed(shown.to_svg())
            dossier["player"] = player.payload(game, rules)
    return dossier | {"details": _packed(json.dumps(details))}


def lost(order: Order, cause: str) -> Dossier:
    """What is left when a worker fails."""
    faults = dict.fromkeys(("lud", "changes", "rules", "player", "sample"), cause)
    return {"details": _packed(json.dumps({"faults": faults, "lud": order.lud}))}


def _packed(text: str) -> str:
    return b64encode(zlib.compress(text.encode(), 9)).decode()
