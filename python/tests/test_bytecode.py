"""Writing modules as bytecode, and reading them back."""

import io

import pytest

from irdl import ir

TEXT = "func.func @f(%x: i32) -> i32 { return %x : i32 }"


@pytest.mark.parametrize("version", [None, 0, 5])
def test_a_module_survives(context, tmp_path, version):
    module = ir.Module.parse(TEXT, context)
    path = tmp_path / "module.mlirbc"
    with path.open("wb") as file:
        module.operation.write_bytecode(file, desired_version=version)
    assert path.read_bytes().startswith(b"ML\xefR")
    assert str(ir.Module.parse(path.read_bytes(), context)) == str(module)
    assert str(ir.Module.parseFile(path, context)) == str(module)


def test_what_is_refused(context):
    with pytest.raises(ir.MLIRError, match="at byte"):
        ir.Module.parse(b"ML\xefR\x0d", context)
    with pytest.raises(ir.MLIRError, match="no version 7"):
        ir.Module.parse(TEXT, context).operation.write_bytecode(io.BytesIO(), 7)
