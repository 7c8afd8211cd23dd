"""A dialect from another extension module, which `check` builds from `examples/toy.rs`."""

import importlib.machinery
import importlib.util
import os
from pathlib import Path

from irdl import dialects, ir
from irdl.passmanager import PassManager


def load_toolkit():
    examples = Path(os.environ["CARGO_TARGET_DIR"], "debug/examples")
    library = next(path for path in examples.glob("libtoy.*") if path.suffix in (".so", ".dylib"))
    loader = importlib.machinery.ExtensionFileLoader("toy", str(library))
    module = importlib.util.module_from_spec(importlib.util.spec_from_loader("toy", loader))
    loader.exec_module(module)
    return module.TOOLKIT


def test_a_dialect_of_ones_own():
    toolkit = load_toolkit()
    toy = dialects.load(toolkit, "toy")
    with ir.Context(toolkit=toolkit):
        module = ir.Module.create()
        with ir.InsertionPoint(module.body):
            one = dialects.arith.ConstantOp(ir.IntegerType.get_signless(8), 1)
            double = toy.DoubleOp(one)
        assert double.input == one.result and "toy.double" in str(double.output)
        PassManager.parse("canonicalize").run(module)
        assert not module.body.operations
