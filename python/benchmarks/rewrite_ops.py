"""Times a Python pattern that turns each of 100,000 `x + x` into a shift, with the greedy driver.

Run it with `irdl`, `mlir` or `xdsl`, in a Python that has that package.
"""

from __future__ import annotations

import importlib
import sys
import time
from typing import Any

COUNT = 100_000

SOURCE = "\n".join(
    [
        "func.func @f(%v0: i32, %one: i32) -> i32 {",
        *(f"  %v{index + 1} = arith.addi %v{index}, %v{index} : i32" for index in range(COUNT)),
        f"  func.return %v{COUNT} : i32",
        "}",
    ]
)


def with_bindings(package: str) -> tuple[float, str]:
    """The same script runs on `irdl` and on `mlir`."""
    ir, rewrite, arith = (
        importlib.import_module(f"{package}.{name}") for name in ("ir", "rewrite", "dialects.arith")
    )
    with ir.Context(), ir.Location.unknown():
        module = ir.Module.parse(SOURCE)
        one = module.body.operations[0].regions[0].blocks[0].arguments[1]

        def double_by_shift(op: Any, rewriter: Any) -> bool:
            if op.lhs != op.rhs:
                return True
            with rewriter.ip:
                shift = arith.ShLIOp(op.lhs, one)
            rewriter.replace_op(op, shift)
            return False

        patterns = rewrite.RewritePatternSet()
        patterns.add(arith.AddIOp, double_by_shift)
        start = time.process_time()
        rewrite.apply_patterns_and_fold_greedily(module, patterns.freeze())
        return time.process_time() - start, str(module)


def with_xdsl() -> tuple[float, str]:
    from xdsl.context import Context
    from xdsl.dialects import arith, func
    from xdsl.parser import Parser
    from xdsl.pattern_rewriter import GreedyRewritePatternApplier, PatternRewriteWalker, RewritePattern

    context = Context()
    context.load_dialect(arith.Arith)
    context.load_dialect(func.Func)
    module = Parser(context, SOURCE).parse_module()
    one = module.body.block.first_op.body.block.args[1]

    class DoubleByShift(RewritePattern):
        def match_and_rewrite(self, op: Any, rewriter: Any) -> None:
            if isinstance(op, arith.AddiOp) and op.lhs == op.rhs:
                rewriter.replace(op, arith.ShLIOp(op.lhs, one))

    start = time.process_time()
    PatternRewriteWalker(GreedyRewritePatternApplier([DoubleByShift()])).rewrite_module(module)
    return time.process_time() - start, str(module)


if __name__ == "__main__":
    seconds, text = with_xdsl() if sys.argv[1] == "xdsl" else with_bindings(sys.argv[1])
    assert text.count("arith.shli") == COUNT
    print(f"{seconds:.3f} s")
