"""Times building 100,000 additions. Run it with `irdl` or `xdsl`, in a Python that has that package."""

import sys
import time

COUNT = 100_000


def with_irdl():
    from irdl.dialects import arith
    from irdl.ir import Context, InsertionPoint, IntegerType, Location, Module

    with Context(), Location.unknown(), InsertionPoint(Module.create().body):
        value = arith.ConstantOp(IntegerType.get_signless(32), 1).result
        start = time.process_time()
        for _ in range(COUNT):
            value = arith.AddIOp(value, value).result
        return time.process_time() - start


def with_xdsl():
    from xdsl.builder import ImplicitBuilder
    from xdsl.dialects import arith, builtin

    with ImplicitBuilder(builtin.ModuleOp([]).body):
        value = arith.ConstantOp(builtin.IntegerAttr(1, builtin.i32)).result
        start = time.process_time()
        for _ in range(COUNT):
            value = arith.AddiOp(value, value).result
        return time.process_time() - start


if __name__ == "__main__":
    print(f"{ {'irdl': with_irdl, 'xdsl': with_xdsl}[sys.argv[1]]():.3f} s")
