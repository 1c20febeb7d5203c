import re

import pytest

from evolve.config import load_config
from evolve.config.toml_text import MAX_CHARACTERS, read_toml
from evolve.errors import RunError
from evolve.history.evidence_files import evidence_beside


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "a.toml").write_bytes(text.encode())
        return read_toml(tmp_path / "a.toml")

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_config_as_windows_saves_it(tmp_path, encoding):
    text = '# Where the games are\r\nseed_games = ["jeux animés/the “best” game.lud"]\r\n'
    (tmp_path / "a.toml").write_bytes(text.encode(encoding))
    assert read_toml(tmp_path / "a.toml") == {"seed_games": ["jeux animés/the “best” game.lud"]}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('a = 1\nb = "x”', 'line 2, column 8)\n    b = "x”'),
        ("a = True", "in lower case"),
        ("a = 1\nb = “x”", "line 2, column 5)\n    b = “x”\nThat column has a left double quotation mark."),
        ("a =\u00a01", "That column has a no-break space."),
        ("a = \u22121", "That column has a minus sign."),
        ("```toml\na = 1\n```", "line 1, column 1)\n    ```toml"),
        (r'a = "C:\Users\me"', "write / for \\"),
        ("a = 0,5", "with a point"),
        ('(game "Hex")', "looks like a game"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a." * 5000 + "a = 1", "nested too deeply"),
        ("a = " + "9" * 5000, "not valid TOML"),
        ("#" * (MAX_CHARACTERS + 1), "longer than the limit"),
    ],
    ids=range(13),
)
def test_what_is_not_toml_is_explained(read, text, said):
    with pytest.raises(RunError, match=re.escape(said)):
        read(text)


@pytest.mark.parametrize("entry", ["jeux [animés]*", "jeux [animés]*/*.lud", "jeux*/**/é.lud"])
def test_seeds_in_folders_with_accents_and_glob_characters(tmp_path, entry):
    game = tmp_path / "runs [1]" / "jeux [animés]*" / "é.lud"
    game.parent.mkdir(parents=True)
    game.touch()
    (config := tmp_path / "runs [1]" / "run.toml").write_bytes(f'seed_games = "{entry}"'.encode())
    assert load_config(config).seed_games == [str(game)]


@pytest.mark.parametrize("name", ["ur.evidence.toml", "ur.evidence.toml.txt"])
def test_evidence_is_found_as_windows_names_it(tmp_path, name):
    (tmp_path / name).touch()
    assert evidence_beside(tmp_path / "ur.lud").samefile(tmp_path / name)
