import subprocess
import sys

import pytest

SCRIPT = """
import sys
before = set(sys.modules)
from ludogen.cli import main
main(sys.argv[1:])
print(*set(sys.modules) - before, file=sys.stderr)
"""


@pytest.mark.parametrize("arguments", [["--help"], ["evolve", "--help"]])
def test_help_needs_only_click(arguments):
    done = subprocess.run([sys.executable, "-c", SCRIPT, *arguments], capture_output=True, text=True)
    assert done.stdout.startswith("Usage: ")
    packages = {name.partition(".")[0] for name in done.stderr.split()}
    assert packages - sys.stdlib_module_names == {"click", "ludogen"}


@pytest.mark.slow
def test_a_local_run_does_not_import_dask():
    code = "import sys, ludogen.terminal.progress; sys.exit('dask' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
