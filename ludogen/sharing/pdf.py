"""A sheet as a PDF. Typst sets it, and is given the game's words as data, never as markup."""

from __future__ import annotations

import json
from dataclasses import asdict
from importlib.util import find_spec

from evolve import RunError
from ludemes import Explanation
from ludogen.pages import asset
from ludogen.sharing.sheet import Sheet

PAPERS = {"a4": "a4", "letter": "us-letter"}


def require_typst() -> None:
    if not find_spec("typst"):
        raise RunError(
            'A PDF needs the print extra. In ludogen\'s folder, run: pip install ".[print]"\n'
            "Or use `ludogen play`, and press Print in the page."
        )


def pdf_of(rules: Explanation, sheet: Sheet, paper: str) -> bytes:
    import typst

    data = {
        "paper": PAPERS[paper],
        "rules": asdict(rules),
        "figures": [figure._asdict() for figure in sheet.figures],
        "leaves": [{"heading": heading, **leaf._asdict()} for heading, leaf in sheet.leaves],
        "needed": sheet.also_needed,
    }
    document = typst.compile(asset("sharing/sheet.typ").encode(), sys_inputs={"sheet": json.dumps(data)})
    assert isinstance(document, bytes)
    return document
