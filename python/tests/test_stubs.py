"""The stubs of `irdl.dialects` are up to date, and let mypy check a script."""

import runpy
from pathlib import Path

from mypy import api

PACKAGE = Path(__file__).parents[1]

SCRIPT = """
from irdl import ir
from irdl.dialects import arith, scf

def build(x: ir.Value) -> ir.Value:
    loop = scf.ForOp(x, x, x)
    total = arith.AddIOp(loop.induction_variable, arith.muli(x, x))
    arith.AddIOp(x, "two")
    print(total.left)
    return total.lhs
"""


def test_the_stubs_are_those_that_the_script_writes():
    stubs = runpy.run_path(str(PACKAGE / "scripts/write_stubs.py"))["stubs"]()
    stale = [
        path.name for path, text in stubs.items() if not path.exists() or path.read_text("utf-8") != text
    ]
    assert not stale, "run python/scripts/write_stubs.py"


def test_mypy_finds_the_mistakes_in_a_script(monkeypatch):
    monkeypatch.chdir(PACKAGE)
    report, _, _ = api.run(["-c", SCRIPT])
    assert [line.split(":")[1] for line in report.splitlines() if ": error:" in line] == ["8", "9"]
