"""Building, changing and transforming ops."""

import subprocess

import pytest

from irdl import dialects, ir
from irdl.dialects import arith, cf, func, memref
from irdl.passmanager import PassManager


def test_the_command():
    assert (
        "module {"
        in subprocess.run(["irdl-opt"], input="", capture_output=True, text=True, check=True).stdout
    )


def test_every_op_has_a_class(context):
    for name in context._store.dialect_names():
        dialect = getattr(dialects, name)
        names = [getattr(dialect, each).OPERATION_NAME for each in dir(dialect) if each.endswith("Op")]
        assert sorted(names) == sorted(context._store.op_names(name))


def test_a_class_is_named_without_its_dialect():
    assert dialects.ml_program.GlobalStoreOp.OPERATION_NAME == "ml_program.global_store"


def test_constructors_and_accessors(context):
    index = ir.IndexType.get()
    function = func.FuncOp("f", ir.FunctionType.get([index], []), sym_visibility="private")
    entry = function.add_entry_block()
    last, (size,) = entry.create_after(), entry.arguments
    with ir.InsertionPoint(entry):
        buffer = memref.AllocOp(ir.Type.parse("memref<?xf32>"), [size], [], alignment=64)
        memref.StoreOp(arith.ConstantOp(ir.F32Type.get(), 1.5), buffer, [size])
        cf.CondBrOp(arith.CmpIOp("slt", size, size), [], [], last, last)
    func.ReturnOp([], ip=ir.InsertionPoint(last))
    assert function.verify() and "arith.cmpi slt" in str(function)
    assert (buffer.dynamic_sizes, buffer.alignment.value) == ([size], 64)
    assert isinstance(entry.operations[0], memref.AllocOp)
    with pytest.raises(TypeError, match="needs `rhs`"):
        arith.AddIOp(size)
    with pytest.raises(ir.MLIRError):
        memref.AllocOp(dynamic_sizes=[size])


def test_only_a_constant_takes_the_type_of_its_result(context):
    f32 = ir.F32Type.get()
    load = memref.LoadOp(f32, memref.AllocOp(ir.MemRefType.get([], f32)), [], nontemporal=True)
    load.alignment = 4
    assert (str(load.nontemporal), str(load.alignment)) == ("true", "4 : i64")
    assert str(arith.ConstantOp(f32, 4).value) == "4.000000e+00 : f32"


def test_a_symbol_is_found_by_its_whole_name(context):
    table = ir.SymbolTable(ir.Module.parse("func.func private @fg() func.func private @f_0()").operation)
    assert "f" not in table and table["fg"].sym_name.value == "fg"
    names = [table.insert(func.FuncOp("f", ir.FunctionType.get([], []))).value for _ in range(2)]
    assert names == ["f", "f_1"]


def test_rewriting(module):
    function = ir.SymbolTable(module.operation)["f"]
    one, total, _ = function.entry_block
    assert [use.owner for use in one.result.uses] == [total] and total.lhs.get_name() == "%arg0"
    total.result.replace_all_uses_with(total.lhs)
    total.erase()
    PassManager.parse("func.func(canonicalize)").run(function)
    assert len(function.entry_block.operations) == 1
    assert ir.SymbolTable(module.operation).insert(function.clone()).value == "f_0"
    assert module.operation.verify()


def test_detached_ops_keep_their_identity(module):
    block = module.body.operations[0].entry_block
    two = arith.ConstantOp(block.arguments[0].type, 2)
    square = arith.MulIOp(two, two)
    known = {square.result: "square"}
    total = arith.AddIOp(square, block.arguments[0])
    for index, op in enumerate([two, square, total]):
        block.operations.insert(index, op)
    assert module.operation.verify() and known[block.operations[2].lhs] == "square"


def test_mistakes_are_named(module):
    first, second = module.body
    one, total, end = first.entry_block
    with pytest.raises(ValueError, match="still used by 'arith.addi'"):
        one.erase()
    with pytest.raises(ValueError, match="isolated from above"):
        total.move_before(second.entry_block.operations[0])
    with pytest.raises(ValueError, match="into itself"):
        first.move_before(end)
    with ir.Context(), pytest.raises(ValueError, match="another context"):
        arith.AddIOp(one, one)
    with pytest.raises(IndexError):
        total.operands[2]
    with pytest.raises(TypeError, match="expected Value"):
        total.operands[0] = 3
    with pytest.raises(ir.MLIRError, match="-:1:"):
        ir.Module.parse("func.func @f(")
    with pytest.raises(ir.MLIRError):
        PassManager.parse("builtin.module(no-such-pass)")
    first.erase()
    with pytest.raises(RuntimeError, match="erased"):
        str(total)


def test_ops_live_as_long_as_they_can_be_reached(context):
    inner = ir.Module.parse("func.func private @f()").body.operations[0]
    assert inner.parent.name == "builtin.module"
    id = inner._id
    del inner
    assert not context._store.is_alive(id)


def test_printing(module):
    assert '"arith.addi"' in module.operation.get_asm(print_generic_op_form=True)
    assert b"loc(" in module.operation.get_asm(binary=True, enable_debug_info=True)
    del module.body.operations[0].attributes["function_type"]
    assert '"func.func"' in str(module)


def test_detached_ops_outlive_their_old_parent(module):
    first, second = module.body
    copy, end = first.clone(), second.entry_block.operations[0].detach_from_parent()
    module.operation.erase()
    assert copy.verify() and end.name == "func.return"


def test_a_string_can_name_a_symbol(module):
    call = func.CallOp(
        [], "g", [], ip=ir.InsertionPoint.at_block_begin(module.body.operations[0].entry_block)
    )
    assert call.callee.value == "g" and module.operation.verify()
