"""Writes docs/evolved.md and its pictures from the games beside it: python docs/evolved/write.py"""

from pathlib import Path

import ludemes

FOLDER = Path(__file__).parent
INTRODUCTION = """# Five evolved games

```sh
ludogen evolve runs/gavel.toml
```

These are five of that run's thirty fittest games, chosen for their variety. Each file holds its metrics and ancestry.
Play one with `ludogen play docs/evolved/Trariso.lud`. The rules are what `ludogen explain` prints, and
`python docs/evolved/write.py` writes this page.
"""
IDEAS = {
    "Trariso": "Join three sides with a move that also makes a row or a ring. Playing between two enemies takes them.",
    "Zervazath": "Whoever first closes a ring loses, on triangles that touch at their corners too.",
    "Puniden": "Breakthrough in which you may instead grow a new pawn, and capture with it as in Go.",
    "Haraldia": "Make a ring on a small board where stones are captured, and you may not answer next to the last move.",
    "Daldumel": "Havannah's ring wins, but its fork loses.",
}


def files():
    """The text of the page and of each picture, by its path from docs/."""
    written, page = {}, [INTRODUCTION]
    for name, idea in IDEAS.items():
        source, picture = FOLDER / f"{name}.lud", f"evolved/{name}.svg"
        with ludemes.load(source) as game:
            written[picture] = game.start().to_svg(labels=True) + "\n"
        rules = "\n\n".join(map(str, ludemes.explain(source).sections))
        page += [
            f"## {name}\n",
            f"{idea} [{source.name}](evolved/{source.name})\n",
            f'<img src="{picture}" height="300" alt="The start of {name}">\n',
            f"```text\n{rules}\n```\n",
        ]
    return written | {"evolved.md": "\n".join(page)}


if __name__ == "__main__":
    for name, content in files().items():
        (FOLDER.parent / name).write_text(content, encoding="utf-8")
