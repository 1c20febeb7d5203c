import pytest

LINE = "(if (is Line {}) (result Mover Win))"
HOSTILE = "=1+1, O'Wari (a:b); <img src=x onerror=alert(1)> </script></template> & $data"


@pytest.fixture
def library(tmp_path, placement):
    """Six games in two folders: four dated, four placed, and one that ludogen cannot play."""
    step = "(forEach Piece (move Step (to if:(is Empty (to)))))"
    stuck = "(if (no Moves Next) (result Mover Win))"
    games = {
        "lines/three": ("Three", placement(LINE.format(3)), "Egypt, from around 1400 BCE"),
        "lines/four": ("Four", placement(LINE.format(4)), "Rome, from around 100 BCE to 400"),
        "lines/odd": (HOSTILE, placement(LINE.format(4), "(hex 5)"), "Peru"),
        "moves/step": ("Step", placement(stuck, play=step), "China, from around 600 to 900"),
        "moves/deep/both": ("Both", placement(f"{{{LINE.format(3)} {stuck}}}", play=step), None),
        "moves/cards": ("Cards", placement(stuck, play="(deal Cards 7)"), None),
    }
    for file, (name, text, origin) in games.items():
        path = tmp_path / "library" / f"{file}.lud"
        path.parent.mkdir(parents=True, exist_ok=True)
        info = f'(origin "{origin}")' if origin else '(date "1900")' * (name == "Both")
        path.write_text(text.replace("Test", name) + f"\n(metadata (info {{{info}}}))")
    return tmp_path / "library"
