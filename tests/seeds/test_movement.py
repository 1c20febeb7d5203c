"""The distinctive rule of each seed whose pieces move, race, hunt or are sown."""

import re

import pytest

import ludemes
from ludemes.syntax import parse
from tests.playing import Position, labels
from tests.seed_games import seed_file

pytestmark = pytest.mark.slow

START = re.compile(r"^        \(start\b.*?(?=^        (\(play|phases:))", re.DOTALL | re.MULTILINE)


class SeedPosition(Position):
    """A seed with its start rules replaced, unless `start` is empty."""

    def __init__(self, name, start):
        text = seed_file(name).read_text(encoding="utf-8")
        if start:
            text, replaced = START.subn(f"(start {{ {start} }})\n", text)
            assert replaced == 1
        self.game = ludemes.load(parse(text))
        self._states = [self.game.start()]

    def _agreed(self, ask):
        return ask(self.state)

    def follow(self, script):
        """Plays moves, and takes a word such as `d05` as the indices of the faces that are rolled."""
        for word in script.split():
            self.roll(*map(int, word[1:])) if word.startswith("d") else self.play(word)
        return self

    @property
    def contents(self):
        """As `position` takes them, with a stack listed from the bottom."""
        sites = {}
        for piece in self.state.pieces():
            sites.setdefault(self.label(piece.site), []).extend([piece.name] * piece.count)
        return {f"{label}={'+'.join(names)}" for label, names in sites.items()}


def position(name, pieces):
    """A position from words such as `A1=Disc1`, `B2=Disc1+Disc2` for a stack, or `A1=Disc1:3` for a value."""
    stacks = "(place Stack" in seed_file(name).read_text(encoding="utf-8")
    rules = []
    for label, names in (word.split("=") for word in pieces.split()):
        site = label[1:] if label.startswith("#") else f'coord:"{label}"'
        for piece, _, value in (entry.partition(":") for entry in names.split("+")):
            rules.append(f'(place {"Stack" * stacks} "{piece}" {site} {value and f"value:{value}"})')
    return SeedPosition(name, " ".join(rules))


def counts(digits):
    return {site: int(digit, 16) for site, digit in enumerate(digits.replace(" ", "")) if digit != "0"}


# A hexadecimal digit for the seeds in each site: the left store, the rows from the bottom, the right store.
SOWINGS = [
    ("congkak", "0 00011 04010 0", "F1 E1", "5 00100 00010 0", 2),
    ("congkak", "0 10100 10000 0", "B1", "1 00100 10000 0", 1),
    ("ayoayo", "0 110000 100500 0", "B1 C1", "0 001100 100000 5", 2),
    ("bohnenspiel", "0 421350 100000 0", "B1", "0 030000 100000 c", 2),
    ("pallanguzhi", "0 1020006 1000000 0", "B1 D1", "0 0101100 1000000 6", 2),
    ("mangala", "0 100003 100003 0", "G1", "0 100001 100000 5", 2),
    ("toguz-kumalak", "0 100000002 100000003 0", "J1", "0 100000001 100000000 4", 2),
    # The tuz takes its three at once, and later the ball that falls in it.
    ("toguz-kumalak", "0 100000002 110000002 0", "J1 C2 J1", "0 100000000 200000000 4", 2),
    ("hus", "000000 000102 000300 200400", "F2", "000000 000910 000000 200000", 1),
]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "before", "script", "after", "mover"), SOWINGS, ids=[row[0] for row in SOWINGS]
)
def test_sowing(name, before, script, after, mover):
    start = " ".join(f"(set Count {count} at:{site})" for site, count in counts(before).items())
    state = SeedPosition(name, start).follow(script).state
    assert {piece.site: piece.count for piece in state.pieces()} == counts(after)
    assert state.mover == mover


# A position, what is rolled and played from it, and all the moves that are then legal.
CHOICES = [
    ("hypergammon", "#24=Disc1 A1=Disc1 L2=Disc2+Disc2 K2=Disc2", "d01", "#24-K2"),
    ("hypergammon", "L1=Disc1 A1=Disc1 L2=Disc2", "d01", "A1-B1 A1-C1"),
    ("fevga", "H2=Disc1 G2=Disc2", "d01", "H2-F2"),
    ("tabula", "#12=Disc1 A2=Disc1 A1=Disc2+Disc2 B1=Disc2", "d012", "#12-B1 #12-C1"),
    ("ludo", "#49=Disc1 B1=Disc1 C7=Disc2", "d5", "#49-E1"),
    ("ludo", "#49=Disc1 B1=Disc1 C7=Disc2", "d4", "B1"),
    ("einstein", "A5=Disc1:1 C5=Disc1:2 E1=Disc1:5 E3=Disc1:6 C1=Disc2:1", "d2", "C5-D5 E1-E2"),
    ("einstein", "A5=Disc1:1 C5=Disc1:2 E1=Disc1:5 C1=Disc2:1", "d1", "C5-D5"),
    ("hare-and-hounds", "B3=Dog1 B5=Hare2", "", "B3-A3 B3-C3 B3-A4 B3-B4 B3-C4"),
    ("brandubh", "D1=Pawn1 D6=King2", "", "D1-B1 D1-C1 D1-E1 D1-F1 D1-D2 D1-D3 D1-D5"),
    ("kaooa", "D4=Vulture2 F4=Crow1 H1=Crow1 E2=Crow1 #10=Crow1", "#10-B1", "D4-I4"),
    ("asalto", "D4=Rebel1 D7=Officer2", "", "D4-C4 D4-E4 D4-C5 D4-D5 D4-E5"),
    ("dodgem", "D2=Car1 D3=Car2", "", "D2 D2-D1"),
    ("neutron", "", "A1-A4", "C3-C4 C3-C2 C3-A3 C3-E3 C3-B4 C3-D4 C3-A1 C3-D2"),
    ("neutreeko", "A1=Disc1 A4=Disc2", "", "A1-A3 A1-E1 A1-E5"),
    ("abalone", "A1=Ball1 B1=Ball1 C1=Ball2 D1=Ball2", "", "A1-A2 A1-B2 B1-B2 B1-C2"),
    ("kuba", "B2=Ball1 A2=Ball0 E5=Ball2", "", "B2-A2 B2-B1 B2-B3"),
    ("avalam", "A1=Disc1+Disc1+Disc2 B1=Disc1+Disc2+Disc1 C1=Disc2+Disc2", "", "B1-C1 C1-B1"),
    ("lasca", "A1=Soldier2+Soldier1 G1=Soldier1 B2=Soldier2 D4=Soldier2", "A1-C3", "C3-E5"),
    ("alquerque", "A1=Disc1 E1=Disc1 B2=Disc2 D3=Disc2", "A1-C3", "C3-E3"),
    ("surakarta", "A1=Disc1 B1=Disc2 A2=Disc2", "", "A1-B2"),
    ("halma", "A1=Disc1 B1=Disc2 C2=Disc1 E5=Disc2", "A1-C1", "C1-C3 pass"),
    ("mu-torere", "#1=Disc1 #2=Disc1 #3=Disc1 #4=Disc1 #5=Disc2 #6=Disc2 #7=Disc2 #8=Disc2", "", "A3-B2 B1-B2"),
    ("murus-gallicus", "A1=Disc1+Disc1 A3=Disc2 B2=Disc2 C1=Disc1", "", "A1-C1 A1-B2"),
    ("isolation", "A1=Pawn1 F6=Pawn2", "A1-B1 E5", "F6-E6 F6-F5"),
    ("santorini", "A1=Pawn1 A2=Square0 B2=Square0+Square0 B1=Pawn2", "", "A1-A2"),
    ("maharajah", "D1=King1 A5=Pawn1 B5=Pawn1 B6=Pawn1 A6=Amazon2", "D1-D2", "A6-A5 A6-B6 A6-B5 A6-B4 A6-C5"),
]  # fmt: skip


@pytest.mark.parametrize(("name", "pieces", "script", "moves"), CHOICES, ids=[row[0] for row in CHOICES])
def test_legal_moves(name, pieces, script, moves):
    assert position(name, pieces).follow(script).moves == labels(moves)


# A position, what is rolled and played from it, and the position that results.
EFFECTS = [
    ("hypergammon", "L2=Disc1 K2=Disc2", "d01 L2-K2", "K2=Disc1 #25=Disc2"),
    ("puluc", "A1=Disc2+Disc1 C1=Disc2", "d1100 A1-C1", "C1=Disc2+Disc2+Disc1"),
    ("puluc", "I1=Disc1+Disc2+Disc1 C1=Disc2", "d1000 I1", "#9=Disc1+Disc1 C1=Disc2"),
    ("brandubh", "C3=Pawn1 B1=Pawn2 D6=King2", "C3-C1", "C1=Pawn1 D6=King2"),
    ("abalone", "B1=Ball1 C1=Ball1 D1=Ball2 G7=Ball2", "B1-D1", "C1=Ball1 D1=Ball1 G7=Ball2"),
    ("abalone", "A4=Ball1 B4=Ball1 C4=Ball1 D4=Ball2 E4=Ball2", "A4-D4",
        "B4=Ball1 C4=Ball1 D4=Ball1 E4=Ball2 F4=Ball2"),
    ("quixo", "A1=Square0 B1=Square2 C1=Square0 D1=Square0 E1=Square2", "C1-A1",
        "A1=Square1 B1=Square0 C1=Square2 D1=Square0 E1=Square2"),
    ("focus", "A1=Disc2+Disc1 C1=Disc1+Disc2+Disc2", "A1-C1", "C1=Disc2+Disc2+Disc1 #16=Disc1"),
    ("lasca", "C5=Soldier2+Soldier1 D6=Soldier1+Soldier2", "C5-E7", "D6=Soldier1 E7=Soldier2+Soldier2+Officer1"),
    ("fanoron-dimy", "A1=Disc1 C1=Disc2 D1=Disc2 A5=Disc2", "A1-B1", "B1=Disc1 A5=Disc2"),
    ("fanoron-dimy", "C1=Disc1 A1=Disc2 B1=Disc2 A5=Disc2", "C1-D1", "D1=Disc1 A5=Disc2"),
    ("yote", "A1=Disc1 B1=Disc2 F5=Disc2 F4=Disc2", "A1-C1 F5", "C1=Disc1 F4=Disc2"),
    ("surakarta", "B1=Disc1 D2=Disc2 F6=Disc2", "B1-D2", "D2=Disc1 F6=Disc2"),
    ("mak-yek", "B1=Disc1 A3=Disc2 C3=Disc2 B4=Disc2 B5=Disc1", "B1-B3", "B3=Disc1 B5=Disc1"),
    ("murus-gallicus", "A1=Disc1+Disc1 A3=Disc1", "A1-A3", "A2=Disc1 A3=Disc1+Disc1"),
    ("dobutsu-shogi", "B2=Lion1 B3=Hen2 A4=Lion2", "B2-B3", "B3=Lion1 A4=Lion2 #14=Chick1"),
    ("slimetrail", "", "E5-D4 D4-D3", "E5=Square0 D4=Square0 D3=Ball0"),
    ("four-field-kono", "A1=Disc1 A2=Disc1 A3=Disc2", "A1-A3", "A2=Disc1 A3=Disc1"),
    ("bombardment", "B2=Pawn1 A1=Pawn1 C3=Pawn2 D4=Pawn2", "B2", "D4=Pawn2"),
]  # fmt: skip


@pytest.mark.parametrize(("name", "pieces", "script", "after"), EFFECTS, ids=[row[0] for row in EFFECTS])
def test_effects(name, pieces, script, after):
    assert position(name, pieces).follow(script).contents == labels(after)


# A position, a game from it that ends with its last move, and the winner.
ENDINGS = [
    ("hare-and-hounds", "A4=Dog1 C4=Dog1 B3=Dog1 B5=Hare2", "B3-B4", 1),
    ("three-musketeers", "A1=Musketeer1 C1=Musketeer1 E2=Musketeer1 E1=Guard2 C5=Guard2", "E2-E1", 2),
    ("three-musketeers", "A1=Musketeer1 C2=Musketeer1 E2=Musketeer1 E3=Guard2 C5=Guard2", "E2-E3 C5-B5", 1),
    ("len-choa", "D4=Tiger2 C3=Leopard1 D3=Leopard1 E3=Leopard1 B2=Leopard1 D2=Leopard1 #10=Leopard1", "#10-F2", 1),
    ("quadraphage", "", "E6 E5-E4 D4 E4-E3 D3 E3-E2 D2 E2-E1", 2),
    ("quadraphage", "D4=King2 D5=Disc1 C4=Disc1 E4=Disc1", "D3", 1),
    ("hexapawn", "", "B1-B2 A3-A2 B2-C3", 1),
    ("dodgem", "A1=Car1 A2=Car1 B1=Car1 C4=Car2", "B1-C1 C4", 2),
    ("neutron", "A1=Disc1 E5=Disc2 C3=Ball0", "A1-A5 C3-C1", 1),
    ("kuba", "B1=Ball1 C1=Ball0 D1=Ball0 E1=Ball0 A5=Ball2", "B1-C1", 1),
    ("quixo", "A2=Square2 B2=Square2 C2=Square0 D2=Square2 E2=Square2 C1=Square2 C3=Square0 C4=Square0 C5=Square0",
        "C5-C1", 2),
    ("avalam", "A1=Disc1 B1=Disc2 D4=Disc2", "B1-A1", 2),
    ("slimetrail", "F6=Ball0", "F6-G7", 2),
    ("jeson-mor", "C2=Knight1 A7=Knight2", "C2-D4 A7-B5 D4-E6", 1),
    ("santorini", "A1=Square0+Square0+Pawn1 A2=Square0+Square0+Square0 E5=Pawn2", "A1-A2", 1),
]  # fmt: skip


@pytest.mark.parametrize(("name", "pieces", "script", "winner"), ENDINGS, ids=[row[0] for row in ENDINGS])
def test_endings(name, pieces, script, winner):
    assert position(name, pieces).follow(script).ranks == ((1, 2) if winner == 1 else (2, 1))


def test_seega_places_in_pairs_and_then_the_second_player_moves_into_the_centre():
    cells = [column + row for row in "12345" for column in "ABCDE" if column + row != "C3"]
    filled = position("seega", "").follow(" ".join(cells))
    assert (filled.mover, filled.moves) == (2, labels("C2-C3 B3-C3"))


def test_pig_banks_a_turns_rolls_unless_a_one_comes_first():
    assert position("pig", "").follow("d3 A1 d4 pass d5 A1 d0 pass d1 pass").scores == (11, 0)
