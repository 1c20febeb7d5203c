import os
import stat
from pathlib import Path

import pytest

from ludogen.cli import main

UNTIDY, TIDY = b'(define  "A"\r\n1) // one\r\n', b'(define "A" 1)  // one\r\n'


@pytest.fixture
def untidy(tmp_path):
    (tmp_path / "a.def").write_bytes(UNTIDY)
    return tmp_path / "a.def"


def test_check_and_stdout_change_nothing(capsysbinary, untidy):
    assert main(["fmt", "--stdout", str(untidy)]) == 0
    assert capsysbinary.readouterr().out == TIDY
    assert main(["fmt", "--check", str(untidy)]) == 1
    assert capsysbinary.readouterr().out.endswith(b"a.def: not formatted\n")
    assert untidy.read_bytes() == UNTIDY


def test_fmt_reports_each_bad_file_and_goes_on(capsys, tmp_path, untidy):
    bad = {"open.lud": '(game  "G"', "notes.md": "  See (this).", "empty.lud": ""}
    for name, text in bad.items():
        (tmp_path / name).write_text(text)
    assert main(["fmt", *(str(tmp_path / name) for name in (*bad, "gone.lud", "", "a.def"))]) == 2
    err = capsys.readouterr().err
    for cause in ("never closed", "not a .lud or .def", "holds no ludemes", "no such file", "is a folder"):
        assert cause in err
    assert {name: (tmp_path / name).read_text() for name in bad} == bad
    assert untidy.read_bytes() == TIDY
    assert main(["fmt", "--check", str(untidy)]) == 0


def test_fmt_keeps_links_and_permissions_and_leaves_a_tidy_file_alone(tmp_path, untidy):
    untidy.chmod(0o640)
    (link := tmp_path / "link.def").symlink_to(untidy)
    assert main(["fmt", str(link)]) == 0
    assert (link.is_symlink(), untidy.read_bytes(), stat.S_IMODE(untidy.stat().st_mode)) == (
        True,
        TIDY,
        0o640,
    )
    os.utime(untidy, (0, 0))
    assert main(["fmt", str(untidy)]) == 0
    assert untidy.stat().st_mtime == 0


def test_a_full_disk_leaves_the_file_whole(capsys, monkeypatch, tmp_path, untidy):
    def sync(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", sync)
    assert main(["fmt", str(untidy)]) == 2
    assert "cannot be written: No space left" in capsys.readouterr().err
    assert (list(tmp_path.iterdir()), untidy.read_bytes()) == ([untidy], UNTIDY)


def test_diff_looks_past_layout_defines_and_metadata(capsys, tmp_path, placement):
    a, b = str(tmp_path / "a.lud"), str(tmp_path / "b.lud")
    Path(a).write_text(placement("(if (is Line 3) (result Mover Win))"))
    extras = '// Note\n(define "L" (is Line #1)) (metadata (info {(id "1")}))'
    Path(b).write_text(extras + placement('(if ("L" 3)\n(result Mover Win))'))
    assert (main(["diff", a, b]), capsys.readouterr().out) == (0, "")

    Path(b).write_text(extras + placement('(if ("L" 4) (result Mover Win))', before="(meta (swap))"))
    assert main(["diff", a, b]) == 1
    assert capsys.readouterr().out == (
        f"--- {a}\n+++ {b}\n\nadded rules/meta\n+ (meta (swap))\n\n"
        "replaced rules/end/if/is/3 in (is Line 3)\n- 3\n+ 4\n"
    )


def test_diff_names_both_bad_files(capsys):
    assert main(["diff", "one.lud", "two.lud"]) == 2
    assert capsys.readouterr().err.count("no such file") == 2
