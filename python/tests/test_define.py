"""Dialects that are defined in Python."""

import gc
import runpy
import weakref
from pathlib import Path
from typing import Literal, TypeVar

import numpy
import pytest

from irdl import ir
from irdl.define import (
    Attribute,
    DefinitionError,
    Dialect,
    Op,
    Operand,
    Prop,
    Region,
    Result,
    Trait,
    Type,
    VerifyError,
    constant_of,
)
from irdl.passmanager import PassManager

demo = Dialect("demo")
T = TypeVar("T", bound=ir.IntegerType)


class BoxType(Type, dialect=demo):
    element: ir.Type

    def verify(self):
        if isinstance(self.element, BoxType):
            raise VerifyError("cannot hold a box")


class TagAttr(Attribute, dialect=demo):
    label: ir.StringAttr


class ConstantOp(
    Op, dialect=demo, traits=[Trait.Pure, Trait.ConstantLike], format="$value attr-dict `->` type($result)"
):
    value: Prop[ir.IntegerAttr]
    result: Result[ir.IntegerType]


class AddOp(
    Op, dialect=demo, traits=[Trait.Pure, Trait.Commutative], format="$lhs `,` $rhs attr-dict `:` type($sum)"
):
    lhs: Operand[T]
    rhs: Operand[T]
    sum: Result[T]

    def verify(self):
        if self.sum.type.width == 3:
            raise VerifyError("cannot add three bits")

    def fold(self):
        left, right = constant_of(self.lhs), constant_of(self.rhs)
        if left is not None and right is not None:
            return ir.IntegerAttr.get(left.type, left.value + right.value)
        if right is not None and right.value == 0:
            return self.lhs


class WrapOp(Op, dialect=demo, format="$input attr-dict `:` type($input)"):
    input: Operand[T]
    box: Result[BoxType[T]]


class CallOp(
    Op,
    dialect=demo,
    format="$callee `(` $inputs `)` (`if` $guard^)? (`tag` $tag^)? attr-dict `->` type($outputs)",
):
    callee: Prop[ir.SymbolRefAttr]
    inputs: list[Operand[Literal["i32"]]]
    guard: Operand["i1"] | None
    tag: Prop[TagAttr] | None
    outputs: list[Result]


class ScopeOp(Op, dialect=demo, traits=[Trait.NoTerminator], format="$body attr-dict"):
    body: Region


@pytest.fixture
def context():
    with ir.Context(dialects=[demo]) as context:
        yield context


def function(body):
    return ir.Module.parse(f"func.func @f(%arg0: i32, %arg1: i1) {{\n{body}\nreturn\n}}")


@pytest.mark.parametrize(
    "text",
    [
        "%0 = demo.add %arg0, %arg0 {note} : i32",
        "%0 = demo.constant 3 : i8 -> i8",
        "%0 = demo.wrap %arg0 : i32",
        '%0:2 = demo.call @g(%arg0, %arg0) if %arg1 tag #demo.tag<"a"> -> f32, !demo.box<i8>',
        "%0 = demo.call @g() -> f32",
        "demo.scope {\n  %0 = demo.add %arg0, %arg0 : i32\n}",
    ],
)
def test_a_format_reads_what_it_prints(context, text):
    module = function(text)
    assert str(module.body.operations[0].entry_block.operations[0]) == text
    generic = module.operation.get_asm(print_generic_op_form=True)
    assert str(ir.Module.parse(generic)) == str(module)


def test_constructors_infer_types_and_accessors_give_the_classes(context):
    module = function("")
    block = module.body.operations[0].entry_block
    number, flag = block.arguments
    with ir.InsertionPoint.at_block_begin(block):
        box = WrapOp(AddOp(number, ConstantOp(number.type, 4))).box
        call = CallOp([], "g", [number], guard=flag, tag=TagAttr.get("x"))
    assert module.operation.verify()
    assert isinstance(box.type, BoxType) and box.type.element == number.type
    assert isinstance(box.owner.input.owner, AddOp)
    assert (call.inputs, call.guard, call.tag.label.value) == ([number], flag, "x")


def test_constraints_and_verifiers_give_located_errors(context):
    with pytest.raises(ir.MLIRError, match="result `sum` must be a `!builtin.integer`"):
        function("%0 = demo.add %x, %x : f32")
    with pytest.raises(ir.MLIRError, match="'demo.add' op cannot add three bits") as caught:
        function("%c = demo.constant 1 : i3 -> i3\n%0 = demo.add %c, %c : i3")
    assert caught.value.error_diagnostics[0].location.start_line == 3
    with pytest.raises(ir.MLIRError, match="cannot hold a box"):
        BoxType.get(BoxType.get(ir.F32Type.get()))


def test_an_inferred_type_is_verified(context):
    own = Dialect("own")

    class NeverType(Type, dialect=own):
        def verify(self):
            raise VerifyError("is never valid")

    class MakeOp(Op, dialect=own):
        result: Result[NeverType]

    context.load_dialect(own)
    with pytest.raises(ir.MLIRError, match="is never valid"):
        MakeOp()


def test_passes_of_the_core_fold_and_erase_the_ops(context):
    module = ir.Module.parse("""
        func.func @f(%x: i8) -> (i8, i8) {
          %two = demo.constant 2 : i8 -> i8
          %minus = arith.constant -2 : i8
          %zero = demo.add %two, %minus : i8
          %same = demo.add %zero, %x : i8
          %four = demo.add %two, %two : i8
          return %same, %four : i8, i8
        }""")
    context.enable_multithreading(True)
    PassManager.parse("builtin.module(func.func(canonicalize))").run(module.operation)
    assert [str(op) for op in module.body.operations[0].entry_block] == [
        "%0 = demo.constant 4 : i8 -> i8",
        "func.return %arg0, %0 : i8, i8",
    ]


@pytest.mark.parametrize("hook", ["verify", "fold"])
@pytest.mark.parametrize(
    ("action", "error"),
    [
        (lambda op: 1 / 0, ZeroDivisionError),
        (lambda op: op.erase(), RuntimeError),
        (lambda op: op.parent.verify(), RuntimeError),
        (lambda op: ir.Module.parse(""), RuntimeError),
        (lambda op: int(str(op)), ValueError),
    ],
)
def test_what_a_hook_raises_comes_out_and_the_ir_stays(hook, action, error):
    own = Dialect("own")
    is_armed = False
    members = {"__annotations__": {"result": Result["i1"]}, hook: lambda op: action(op) if is_armed else None}
    type("TrapOp", (Op,), members, dialect=own)
    with ir.Context(dialects=[own]):
        module = ir.Module.parse('%0 = "own.trap"() : () -> i1')
        is_armed = True
        with pytest.raises(error):
            PassManager.parse("builtin.module(canonicalize)").run(module.operation)
        is_armed = False
        assert "own.trap" in str(module)


def test_a_fold_of_the_wrong_type_is_refused():
    own = Dialect("own")

    class CastOp(Op, dialect=own):
        input: Operand
        result: Result

        def fold(self):
            return self.input

    with ir.Context(dialects=[own]), pytest.raises(TypeError, match="a value of the result's type"):
        PassManager.parse("builtin.module(canonicalize)").run(
            function('"own.cast"(%arg0) : (i32) -> f32').operation
        )


@pytest.mark.parametrize(
    ("fields", "options", "message"),
    [
        ({"x": int}, {}, "the field `x` of BadOp: expected an Operand"),
        ({"x": Operand[int]}, {}, "the field `x` of BadOp: <class 'int'> is no constraint"),
        ({"x": "Operand[Missing]"}, {}, "the field `x` of BadOp: name 'Missing'"),
        ({"x": Operand["i32x"]}, {}, "the field `x` of BadOp"),
        ({"x": Operand[ir.StringAttr]}, {}, "`x` of BadOp: expected a constraint on types"),
        ({"x": list[Prop]}, {}, "`x` of BadOp: a Prop cannot be variadic"),
        ({"parent": Operand}, {}, "`parent` of BadOp: each Op has a member"),
        ({}, {"traits": [Trait.Commutative]}, "needs operands"),
        ({"x": Operand["i1"]}, {"format": "attr-dict"}, "the operand `x` must be in it once"),
        ({"x": Operand}, {"format": "$x attr-dict"}, "the type of `x` cannot be inferred"),
        ({"x": Operand["i1"]}, {"format": "$y attr-dict"}, "no operand, property or region `y`"),
        ({"x": Operand["i1"]}, {"format": "$x"}, "one `attr-dict`"),
        ({"x": Operand["i1"]}, {"format": "($x^)? attr-dict"}, "`x` is always there"),
        ({"x": list[Operand["i1"]]}, {"format": "$x `,` attr-dict"}, "cannot be followed by `,`"),
        ({"x": Prop | None}, {"format": "$x attr-dict"}, "`x` must stand in an optional group"),
        ({"x": Region}, {"format": "attr-dict $x"}, "starts as the next one does"),
        ({}, {"format": "`a b` attr-dict"}, "not one keyword"),
        ({}, {"format": "attr-dict (`a`"}, "at the end"),
    ],
)
def test_a_wrong_definition_raises_when_the_class_is_made(fields, options, message):
    own = Dialect("own")
    with pytest.raises(DefinitionError) as caught:
        type("BadOp", (Op,), {"__annotations__": fields}, dialect=own, **options)
    assert message in str(caught.value)
    assert not ir.Context(dialects=[own]).is_registered_operation("own.bad")


def test_a_context_with_hooks_is_freed():
    context = weakref.ref(ir.Context(dialects=[demo]))
    gc.collect()
    assert context() is None


@pytest.mark.parametrize(
    ("formula", "transposes"), [("(a.T * b.T).T + a", 0), ("a.T + b.T * a.T", 1), ("a * b.T", 1)]
)
def test_the_example_compiler_agrees_with_numpy(formula, transposes, capsys):
    evaluate = runpy.run_path(str(Path(__file__).parents[1] / "examples/compiler.py"))["evaluate"]
    a, b = numpy.random.default_rng(1).random((2, 5, 5), numpy.float32)
    assert numpy.array_equal(evaluate(formula, a=a, b=b), eval(formula))
    assert capsys.readouterr().out.count("toy.transpose") == transposes
