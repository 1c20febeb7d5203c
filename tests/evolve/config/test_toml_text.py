import re

import pytest

from evolve.config import load_config
from evolve.config.toml_text import MAX_CHARACTERS, read_toml
from evolve.errors import RunError
from evolve.history.files import evidence_beside


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "a.toml").write_bytes(text.encode())
        return read_toml(tmp_path / "a.toml")

    return read


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ('“http://a/b”  # a 6" board', "http://a/b"),
        ("[“a”,\u00a0“b”]", ["a", "b"]),
        ('["../a”, "../b”]', ["../a", "../b"]),
        ("\u2018Nine Men\u2019s Morris\u2019", "Nine Men\u2019s Morris"),
        ("[\u2018(piece “Disc”)\u2019, \u2018b\u2019]", ['(piece "Disc")', "b"]),
        ("'the “best” \u2018game\u2019'", "the “best” \u2018game\u2019"),
        ('"the “best” \u2018game\u2019, \u20131"', "the “best” \u2018game\u2019, \u20131"),
        ('"""a 6" “board”\nmore"""', 'a 6" “board”\nmore'),
        ("“””two\nlines”””", "two\nlines"),
        ("\u22122600", -2600),
        ('"Mu\u0308hle"', "Mühle"),
    ],
)
def test_pasted_text_reads_as_it_was_meant(read, written, value):
    assert read(f"a = {written}\nb = “pasted”\n") == {"a": value, "b": "pasted"}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a = True", 'did you mean "true"?'),
        (r'a = "C:\Users\me"', "write / for \\"),
        ("a = 0,5", "with a point"),
        ('(game "Hex")', "looks like a game"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a." * 5000 + "a = 1", "nested too deeply"),
        ("a = " + "9" * 5000, "not valid TOML"),
        ("#" * (MAX_CHARACTERS + 1), "longer than the limit"),
    ],
    ids=range(8),
)
def test_what_is_not_toml_is_explained(read, text, said):
    with pytest.raises(RunError, match=re.escape(said)):
        read(text)


@pytest.mark.parametrize("entry", ["jeux [animés]*", "jeux [animés]*/*.lud", "jeux*/**/é.lud"])
def test_seeds_in_folders_with_accents_and_glob_characters(tmp_path, entry):
    game = tmp_path / "runs [1]" / "jeux [anime\u0301s]*" / "é.lud"
    game.parent.mkdir(parents=True)
    game.touch()
    (config := tmp_path / "runs [1]" / "run.toml").write_bytes(f'seed_games = "{entry}"'.encode())
    assert load_config(config).seed_games == [str(game)]


def test_a_code_fence_is_no_part_of_the_text(read):
    assert read("```toml\na = 1\n```\n") == {"a": 1}


@pytest.mark.parametrize("name", ["Ur.Evidence.TOML", "ur.evidence.toml.txt"])
def test_evidence_is_found_as_windows_names_it(tmp_path, name):
    (tmp_path / name).touch()
    assert evidence_beside(tmp_path / "ur.lud").samefile(tmp_path / name)
