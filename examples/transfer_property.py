"""Does Gomoku's ending ever make a game drawish? Run: python examples/transfer_property.py FOLDER DONOR"""

import sys

import ludemes
from ludemes import testing


def draws(tree: ludemes.Tree) -> float:
    """The share of random games that nobody wins."""
    with ludemes.load(tree) as game:
        results = game.playouts(100, seed=0, max_plies=300)
    drawn = (results.ranks == results.ranks[:, :1]).all(axis=1)
    return float((drawn | ~results.finished).mean())


def never_drawish(before: ludemes.Tree, after: ludemes.Tree) -> None:
    if draws(before) > 0.1:
        raise testing.Skip  # It was drawish already.
    share = draws(after)
    assert share <= 0.5, f"{share:.0%} of random games are drawn"


def main(folder: str = "seeds", donor: str = "seeds/gomoku.lud") -> None:
    try:
        print(testing.check_property(never_drawish, folder, donor=donor, part="end", workers=2))
    except testing.Counterexample as found:
        print(found, found.after.read_text(encoding="utf-8"), sep="\n\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
