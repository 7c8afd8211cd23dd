"""Patterns and passes that are Python functions."""

import random
import threading
import traceback

import pytest

from irdl import ir
from irdl.dialects import arith
from irdl.interpreter import run
from irdl.passmanager import PassManager
from irdl.rewrite import (
    GreedyRewriteConfig,
    RewritePatternSet,
    apply_patterns_and_fold_greedily,
    walk_and_apply_patterns,
)


def chain(count, op="arith.addi"):
    body = "\n".join(f"%v{index + 1} = {op} %v{index}, %v{index} : i32" for index in range(count))
    return ir.Module.parse(f"func.func @f(%v0: i32) -> i32 {{ {body}\n return %v{count} : i32 }}")


def frozen(root, *functions):
    patterns = RewritePatternSet()
    for benefit, function in enumerate(functions):
        patterns.add(root, function, benefit)
    return patterns.freeze()


def double_by_shift(op, rewriter):
    with rewriter.ip:
        rewriter.replace_op(op, arith.ShLIOp(op.lhs, arith.constant(op.result.type, 1)))


@pytest.mark.parametrize("apply", [apply_patterns_and_fold_greedily, walk_and_apply_patterns])
def test_a_rewritten_program_gives_the_same_result(context, apply):
    module = chain(5)
    before = run(module.body.operations[0], -7)
    apply(module, frozen(arith.AddIOp, double_by_shift))
    assert "arith.addi" not in str(module)
    assert run(module.body.operations[0], -7) == before == -224


def test_higher_benefits_come_first(context):
    tried = []
    patterns = frozen(
        "arith.addi", lambda *_: tried.append("low") or True, lambda *_: tried.append("high") or True
    )
    apply_patterns_and_fold_greedily(chain(1), patterns)
    assert tried == ["high", "low"]


def test_the_driver_revisits_what_a_pattern_has_changed_without_the_rewriter(context):
    def count_down(op, rewriter):
        left = op.attributes["left"].value
        if left == 0:
            return True
        op.attributes["left"] = ir.Attribute.parse(str(left - 1))

    module = chain(1)
    op = module.body.operations[0].entry_block.operations[0]
    op.attributes["left"] = ir.Attribute.parse("50")
    apply_patterns_and_fold_greedily(
        module, frozen(arith.AddIOp, count_down), GreedyRewriteConfig(max_iterations=2)
    )
    assert op.attributes["left"].value == 0


def test_a_pattern_that_always_claims_a_match_is_reported(context):
    with pytest.raises(RuntimeError, match="must return True"):
        apply_patterns_and_fold_greedily(chain(1), frozen(arith.AddIOp, lambda *_: None))


def test_an_exception_comes_out_as_itself_and_stops_the_driver(context):
    raised = KeyError("mine")
    calls = []

    def failing(op, rewriter):
        calls.append(op)
        if len(calls) == 2:
            raise raised
        double_by_shift(op, rewriter)

    module = chain(4)
    passes = PassManager("builtin.module")
    passes.add(lambda op, _: apply_patterns_and_fold_greedily(op, frozen(arith.AddIOp, failing)))
    with pytest.raises(KeyError) as caught:
        passes.run(module.operation)
    assert caught.value is raised
    assert traceback.extract_tb(raised.__traceback__)[-1].name == "failing"
    assert len(calls) == 2
    assert module.operation.verify()
    assert str(module).count("arith.shli") == 1


def test_a_pattern_may_erase_its_function_but_not_the_root(context):
    module = chain(5)
    apply_patterns_and_fold_greedily(module, frozen(arith.AddIOp, lambda op, _: op.parent.erase()))
    assert len(module.body.operations) == 0
    module = chain(5)
    with pytest.raises(RuntimeError, match="erased or moved"):
        apply_patterns_and_fold_greedily(module, frozen(arith.AddIOp, lambda *_: module.operation.erase()))


def test_a_pattern_may_run_passes_and_use_another_thread(context):
    module = chain(3)
    seen = []

    def nested(op, rewriter):
        thread = threading.Thread(target=lambda: seen.append(op.name))
        thread.start()
        thread.join()
        PassManager.parse("builtin.module(cse)").run(module.operation)
        double_by_shift(op, rewriter)

    apply_patterns_and_fold_greedily(module, frozen(arith.AddIOp, nested))
    assert seen == ["arith.addi"] * 3


@pytest.mark.parametrize("seed", range(60))
def test_patterns_that_damage_the_ir_raise_ordinary_exceptions(context, seed):
    generator = random.Random(seed)
    module = chain(6)

    def damage(op, rewriter):
        ops = []
        module.operation.walk(ops.append)
        victim, other = generator.choice(ops), generator.choice(ops)
        actions = [
            victim.erase,
            victim.detach_from_parent,
            lambda: victim.move_before(other),
            lambda: rewriter.replace_op(victim, other),
            lambda: victim.result.set_type(ir.F32Type.get()),
            lambda: victim.operands.__setitem__(0, other.result),
            lambda: ir.Operation.create("arith.addi", [ir.F32Type.get()], ip=rewriter.ip),
            lambda: double_by_shift(op, rewriter),
        ]
        try:
            generator.choice(actions)()
        except (ValueError, IndexError):
            return True

    # A panic is no Exception, so it would fail the test.
    try:
        apply_patterns_and_fold_greedily(module, frozen(arith.AddIOp, damage))
    except (RuntimeError, ValueError) as error:
        assert str(error)
    assert "arith.addi" in str(chain(1))


def test_python_passes_run_between_those_of_the_core(context):
    module = ir.Module.parse("func.func @f() { %a = arith.constant 1 : i8 return } func.func @g() { return }")
    seen = []
    passes = PassManager("builtin.module")
    passes.add(lambda op, _: seen.append("constant" in str(op)))
    passes.add("canonicalize")
    passes.add(lambda op, _: seen.append((op.opview.name.value, "constant" in str(op))), op_name="func.func")
    passes.run(module.operation)
    assert seen == [True, ("f", False), ("g", False)]


def test_a_pass_that_fails_or_breaks_the_ir_ends_the_pipeline(module):
    passes = PassManager()
    passes.add(lambda op, state: state.signal_pass_failure(), "quit")
    with pytest.raises(ir.MLIRError, match="`quit` has failed"):
        passes.run(module.operation)
    passes = PassManager()
    passes.add(lambda op, _: module.body.operations[0].arguments[0].set_type(ir.F32Type.get()))
    with pytest.raises(ir.MLIRError) as caught:
        passes.run(module.operation)
    assert caught.value.message == "Failure while executing pass pipeline"


def test_the_ir_is_printed_after_each_pass(module, capsys):
    passes = PassManager.parse("builtin.module(cse, func.func(canonicalize))")
    passes.enable_ir_printing()
    passes.run(module.operation)
    titles = [line for line in capsys.readouterr().err.splitlines() if "IR Dump" in line]
    assert [title.split()[5] for title in titles] == ["cse", "func.func(canonicalize)"]


def test_a_pattern_sees_the_names_and_symbols_that_folds_have_left(context):
    module = ir.Module.parse("""
        func.func @f(%x: i32) -> i32 {
          %dead = arith.muli %x, %x : i32
          %sum = arith.addi %x, %x : i32
          return %sum : i32
        }""")
    table = ir.SymbolTable(module.operation)
    seen = []

    def look(op, rewriter):
        seen.append((op.result.get_name(), "f" in table))
        return True

    apply_patterns_and_fold_greedily(module, frozen(arith.AddIOp, look))
    assert seen == [("%1", True), ("%0", True)]
