import re
from xml.etree import ElementTree

import pytest

import ludemes
from engine.drawing import PITCH
from ludemes.rules import bound_parts
from ludemes.syntax import parse
from ludogen.cli import main
from ludogen.sharing import pdf
from ludogen.sharing.figures import Figure
from ludogen.sharing.sheet import Sheet, sheet_of
from tests.clicking import Sitting
from tests.playing import describe
from tests.seed_games import seed_rules

pytestmark = pytest.mark.slow


def sheet(rules, cell=None):
    with ludemes.load(rules) as game:
        return sheet_of(game, rules, cell)


@pytest.mark.parametrize(
    ("name", "captions"),
    [
        (
            "yavalath",
            ["The straight lines", r"Player \d wins: .* line of 4", r"Player \d wins: .* line of 3"],
        ),
        ("breakthrough", ["The start", "The ringed Pawn", "A capture", r"Player \d wins"]),
        ("kalah", ["The start", "Sowing", "A capture", "no seeds.*the score is"]),
        ("snort", ["may play only on the dots"]),
    ],
)
def test_the_rules_that_words_tell_badly_have_pictures(name, captions):
    figures = sheet(seed_rules(name)).figures
    assert all(any(re.search(caption, figure.caption) for figure in figures) for caption in captions)
    assert all(
        ElementTree.fromstring(picture).tag.endswith("svg") for each in figures for picture in each.pictures
    )


@pytest.mark.parametrize(("cell", "parts"), [(20, 1), (50, 4)])
def test_the_board_is_at_true_size_on_as_many_leaves_as_it_needs(cell, parts):
    leaves = [
        leaf
        for heading, leaf in sheet(seed_rules("breakthrough"), cell).leaves
        if heading.startswith("The board")
    ]
    boxes = [list(map(float, ElementTree.fromstring(leaf.picture).get("viewBox").split())) for leaf in leaves]
    assert len(leaves) == parts
    assert all(
        leaf.width / box[2] * PITCH == pytest.approx(cell, rel=0.002)
        for leaf, box in zip(leaves, boxes, strict=True)
    )
    assert sum(leaf.width * leaf.height for leaf in leaves) > 36 * cell**2
    assert all(leaf.width <= 190 and leaf.height <= 240 for leaf in leaves)


@pytest.mark.parametrize(
    ("name", "tokens", "needed"),
    [
        ("breakthrough", 24, ""),
        ("yavalath", 62, ""),
        ("ataxx", 98, ""),
        ("oware", 0, "48 seeds"),
        ("ur", 14, "4 dice marked 0, 1"),
    ],
)
def test_there_are_pieces_enough(name, tokens, needed):
    found = sheet(seed_rules(name))
    pieces = [leaf.picture for heading, leaf in found.leaves if heading.startswith("Pieces")]
    assert sum(len(ElementTree.fromstring(picture)) for picture in pieces) == tokens
    assert needed in found.also_needed and bool(needed) == bool(found.also_needed)


def test_the_command_writes_the_same_pdf_whatever_the_names_say(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = "#panic() ] $ <b> */"
    (tmp_path / "odd.lud").write_text(describe(equipment=f'(piece "{name}" Each)').replace("Test", name))
    assert main(["print", "odd.lud"]) == 0
    first = (tmp_path / "odd.pdf").read_bytes()
    assert first.startswith(b"%PDF") and b"#panic" in first
    assert main(["print", "odd.lud"]) == 0 and (tmp_path / "odd.pdf").read_bytes() == first
    assert main(["print", "odd.lud", "--paper", "Letter"]) == 0
    assert re.search(rb"MediaBox ?\[0 0 612 792\]", (tmp_path / "odd.pdf").read_bytes())
    (tmp_path / "odd.pdf").write_bytes(b"%PDF of my own")
    assert main(["print", "odd.lud"]) == 2 and "--force" in capsys.readouterr().err
    monkeypatch.setattr(pdf, "find_spec", lambda _: None)
    assert main(["print", "odd.lud", "-o", "new.pdf"]) == 2 and "[print]" in capsys.readouterr().err


@pytest.mark.parametrize("singles", range(4))
def test_pairs_of_pictures_are_set_wherever_they_fall_in_a_row(singles):
    picture = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>'
    figures = [Figure("One.", [picture])] * singles + [Figure("Two.", [picture] * 2)] * 2
    assert pdf.pdf_of(ludemes.explain(seed_rules("hex")), Sheet(figures, [], ""), "a4").startswith(b"%PDF")


def test_a_board_of_too_many_leaves_is_refused():
    with pytest.raises(ValueError, match="the limit is 36"):
        sheet(bound_parts(parse(describe(board="(square 15)")), [])[0], 100)


def test_a_page_prints_the_sheet_alone_with_its_board_at_true_size(page, tmp_path):
    Sitting(page, tmp_path, "breakthrough")
    page.evaluate("globalThis.print = () => document.body.classList.add('printed'); null")
    page.get_by_role("button", name="Print and play").click()
    page.wait_for_selector("body.printed")
    page.emulate_media(media="print")
    assert not page.is_visible("#player") and page.locator("#sheet figure").count() >= 4
    stated = int(re.search(r"frame is (\d+) mm", page.inner_text("#sheet"))[1])
    assert page.locator(".leaf img").first.bounding_box()["width"] * 25.4 / 96 == pytest.approx(
        stated, abs=0.6
    )
