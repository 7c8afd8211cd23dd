"""A whole compiler for formulas over arrays: a dialect, two rewrites, a lowering, and machine code."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy

from irdl import interpreter, ir
from irdl.define import Dialect, Op, Operand, Result, Trait, VerifyError
from irdl.dialects import func, linalg, tensor
from irdl.extras import types
from irdl.passmanager import PassManager
from irdl.rewrite import PatternRewriter, RewritePatternSet, apply_patterns_and_fold_greedily

# The dialect.

toy = Dialect("toy")
T = TypeVar("T", bound=ir.RankedTensorType)
BINARY = "$lhs `,` $rhs attr-dict `:` type($result)"


class Binary(Op, Generic[T]):
    lhs: Operand[T]
    rhs: Operand[T]
    result: Result[T]


class AddOp(Binary[T], dialect=toy, traits=[Trait.Pure, Trait.Commutative], format=BINARY):
    """Adds two arrays, element by element."""


class MulOp(Binary[T], dialect=toy, traits=[Trait.Pure, Trait.Commutative], format=BINARY):
    """Multiplies two arrays, element by element."""


class TransposeOp(
    Op, Generic[T], dialect=toy, traits=[Trait.Pure], format="$input attr-dict `:` type($input)"
):
    """Mirrors a square matrix."""

    input: Operand[T]
    result: Result[T]

    def verify(self) -> None:
        shape = self.input.type.shape
        if len(shape) != 2 or shape[0] != shape[1]:
            raise VerifyError(f"needs a square matrix, but got {self.input.type}")

    def fold(self) -> ir.Value | None:
        source = self.input.owner
        return source.input if isinstance(source, TransposeOp) else None


# The front end.


def emit(node: ast.expr, variables: dict[str, ir.Value]) -> ir.Value:
    with ir.Location.file("formula", node.lineno, node.col_offset + 1):
        match node:
            case ast.Name(name) if name in variables:
                return variables[name]
            case ast.BinOp(left, ast.Add(), right):
                return AddOp(emit(left, variables), emit(right, variables)).result
            case ast.BinOp(left, ast.Mult(), right):
                return MulOp(emit(left, variables), emit(right, variables)).result
            case ast.Attribute(matrix, "T"):
                return TransposeOp(emit(matrix, variables)).result
    raise ValueError(f"cannot compile `{ast.unparse(node)}`")


# The patterns. Each returns True if it does not apply.


def transpose_once(op: Binary[Any], rewriter: PatternRewriter) -> bool:
    """`a.T + b.T` is `(a + b).T`. Each element is computed from the same two numbers, so no bit changes."""
    left, right = op.lhs.owner, op.rhs.owner
    if not (isinstance(left, TransposeOp) and isinstance(right, TransposeOp)):
        return True
    with rewriter.ip, op.location:
        rewriter.replace_op(op, TransposeOp(type(op)(left.input, right.input)))
    return False


def lower(build: Callable[..., Any]) -> Callable[[Op, PatternRewriter], None]:
    """A pattern that has a `linalg` op write the op's result into a new tensor."""

    def pattern(op: Op, rewriter: PatternRewriter) -> None:
        with rewriter.ip, op.location:
            output = tensor.empty(op.result.type.shape, op.result.type.element_type)
            rewriter.replace_op(op, build(*op.operands, outs=[output]))

    return pattern


def rewriting(patterns: dict[type[Op], Any]) -> Callable[[ir.Operation, Any], None]:
    """A pass that applies these patterns."""
    pattern_set = RewritePatternSet()
    for root, pattern in patterns.items():
        pattern_set.add(root, pattern)
    return lambda module, _: apply_patterns_and_fold_greedily(module, pattern_set.freeze())


def transpose(matrix: ir.Value, outs: list[ir.Value]) -> Any:
    return linalg.transpose(matrix, outs=outs, permutation=[1, 0])


# The driver.


def evaluate(formula: str, **arrays: Any) -> Any:
    """Compiles a formula for these arrays of `float32`, and runs the machine code on them."""
    with ir.Context(dialects=[toy]), ir.Location.unknown():
        module = ir.Module.create()
        with ir.InsertionPoint(module.body):

            @func.func(*(types.tensor(*array.shape, types.f32()) for array in arrays.values()))
            def main(*arguments: ir.Value) -> ir.Value:
                return emit(ast.parse(formula, mode="eval").body, dict(zip(arrays, arguments, strict=True)))

        passes = PassManager("builtin.module")
        passes.add("cse")
        passes.add(rewriting({AddOp: transpose_once, MulOp: transpose_once}), "simplify")
        passes.add(lambda op, _: print(op), "show")
        passes.add(
            rewriting({AddOp: lower(linalg.add), MulOp: lower(linalg.mul), TransposeOp: lower(transpose)})
        )
        passes.add("bufferize-pipeline")
        passes.run(module.operation)
        return interpreter.run(main.func_op, *arrays.values(), native=True)


if __name__ == "__main__":
    a, b = numpy.random.default_rng(0).random((2, 64, 64), numpy.float32)
    result = evaluate("(a.T * b.T).T + a", a=a, b=b)
    print("equal to NumPy's result:", numpy.array_equal(result, (a.T * b.T).T + a))
