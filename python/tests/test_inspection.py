"""Walks, symbols, printing, diagnostics and casters, also while the IR changes."""

import pytest

from irdl import ir
from irdl.dialects import arith, func
from irdl.ir import casters


def named(*names):
    return ir.Module.parse("\n".join(f'"t.{name}"() : () -> ()' for name in names))


@pytest.mark.parametrize("use_walk", [False, True])
def test_a_loop_meets_later_ops_and_skips_erased_ones(context, use_walk):
    module = named("a", "b", "c")
    seen = []

    def visit(op):
        seen.append(op.name)
        if op.name == "t.a":
            module.body.operations[1].erase()
            op.erase()
            ir.Operation.create("t.d", ip=ir.InsertionPoint(module.body))

    if use_walk:
        module.operation.walk(visit)
    else:
        for op in module.body:
            visit(op)
    assert seen == ["t.a", "t.c", "t.d"] + ["builtin.module"] * use_walk


def test_a_symbol_table_sees_each_change(module):
    table = ir.SymbolTable(module.operation)
    function = table["f"]
    ir.SymbolTable.set_symbol_name(function, "h")
    assert "f" not in table and table["h"] == function
    copy = function.clone(ip=False)
    assert table.insert(copy).value == "h_0" and table["h_0"] == copy
    function.detach_from_parent()
    assert "h" not in table
    del table["h_0"]
    func.FuncOp("h_0", ([], []), ip=ir.InsertionPoint(module.body))
    assert table["h_0"].is_external


def test_remembered_names_and_verdicts_end_with_a_change(module):
    block = module.body.operations[0].entry_block
    total = block.operations[1]
    assert str(total) == "%0 = arith.addi %arg0, %c1_i32 : i32"
    extra = arith.MulIOp(total.lhs, total.lhs, ip=ir.InsertionPoint(total))
    assert total.result.get_name() == "%1"
    extra.result.set_type(ir.F32Type.get())
    assert '"arith.addi"' in str(total)


def test_one_op_is_verified_and_printed_without_its_module(module):
    ir.Operation.create("func.func", regions=1, ip=ir.InsertionPoint(module.body))
    assert module.body.operations[0].verify()
    assert str(module.body.operations[1]).startswith("func.func @g")
    with pytest.raises(ir.MLIRError):
        module.operation.verify()


def test_a_block_is_printed_with_its_label(context):
    function = func.FuncOp.parse("func.func @f(%a: i1) { cf.br ^x(%a : i1)\n^x(%b: i1): return }")
    assert str(function.body.blocks[1]) == "^bb1(%0: i1):  // pred: ^bb0\n  func.return\n"


def test_a_notebook_shows_text_as_text(context):
    page = ir.Module.parse('"t.op"() {a = "<script>"} : () -> i32')._repr_html_()
    assert "<script>" not in page and "&lt;script&gt;" in page and ">i32</span>" in page


def test_errors_have_locations_and_go_to_handlers(context):
    with pytest.raises(ir.MLIRError) as caught:
        ir.Module.parse("\n  nonsense")
    (error,) = caught.value.error_diagnostics
    assert (error.severity, str(error.location)) == (ir.DiagnosticSeverity.ERROR, 'loc("-":2:3)')
    seen = []
    context.emit_error_diagnostics = True
    with context.attach_diagnostic_handler(lambda it: seen.append(it.message) or True):
        ir.Location.unknown().emit_error("mine")
        with pytest.raises(ir.MLIRError):
            ir.Module.parse("\n  nonsense")
    assert seen == ["mine", error.message]


def test_a_value_caster_gives_operators(context, monkeypatch):
    monkeypatch.setitem(casters.value_casters, ir.F32Type.static_typeid, None)

    @ir.register_value_caster(ir.F32Type.static_typeid, replace=True)
    class Real(ir.Value):
        def __add__(self, other):
            return arith.addf(self, other)

    one = arith.constant(ir.F32Type.get(), 1.0)
    assert isinstance(one + one + one, Real)


def test_affine_expressions_and_sets_come_apart(context):
    d0, d1 = ir.AffineDimExpr.get(0), ir.AffineDimExpr.get(1)
    expr = d0 + d1 * 2
    assert isinstance(expr, ir.AffineAddExpr) and expr.rhs.rhs.value == 2
    assert str(ir.AffineExpr.simplify_affine_expr(expr + 1 - d0 + d1, 2, 0)) == "d1 * 3 + 1"
    points = ir.IntegerSet.get(2, 0, [expr], [True]).get_replaced([d0, d0], [], 1, 0)
    assert str(points) == "(d0) : (d0 * 3 == 0)"


def test_verifying_a_call_sees_each_change_to_its_callee(context):
    module = ir.Module.parse("func.func private @g() func.func @f() { call @g() : () -> () return }")
    callee, caller = module.body
    assert caller.verify()
    ir.SymbolTable.set_symbol_name(callee, "h")
    with pytest.raises(ir.MLIRError, match="@g"):
        caller.verify()
    other = func.FuncOp("g", ([], []), visibility="private", ip=ir.InsertionPoint(module.body))
    assert caller.verify()
    del other.attributes["function_type"]
    with pytest.raises(ir.MLIRError, match="function_type"):
        caller.verify()
    other.erase()
    with pytest.raises(ir.MLIRError, match="@g"):
        caller.verify()
