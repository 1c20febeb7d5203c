import subprocess
import sys

import pytest

SCRIPT = """
import sys
before = set(sys.modules)
from ludogen.cli import main
try:
    main(sys.argv[1:])
except SystemExit:
    print(*set(sys.modules) - before, file=sys.stderr)
"""


@pytest.mark.parametrize("arguments", [["--help"], ["evolve", "--help"]])
def test_help_needs_only_the_standard_library(arguments):
    done = subprocess.run([sys.executable, "-c", SCRIPT, *arguments], capture_output=True, text=True)
    assert done.stdout.startswith("usage: ")
    assert {name.partition(".")[0] for name in done.stderr.split()} - sys.stdlib_module_names == {"evolve"}


def test_a_local_run_does_not_import_dask():
    code = "import sys, ludogen.cli.evolve; sys.exit('dask' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
