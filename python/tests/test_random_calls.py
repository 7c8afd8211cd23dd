"""Random calls on shared state may raise ordinary exceptions, but must never panic."""

import contextlib
import os
import random

import pytest

from irdl import dialects, ir
from irdl.passmanager import PassManager

PROGRAM = """
func.func @f(%a: i32, %c: i1, %t: tensor<4xi32>, %i: index) -> i32 {
  %one = arith.constant 1 : i32
  %r = scf.if %c -> i32 {
    %e = tensor.extract %t[%i] : tensor<4xi32>
    scf.yield %e : i32
  } else {
    scf.yield %one : i32
  }
  cf.br ^next(%r : i32)
^next(%x: i32):
  func.call @g() : () -> ()
  return %x : i32
}
func.func @g() { return }
"""


class Session:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.ops, self.values, self.blocks = [], [], []
        self.types = [
            ir.Type.parse(text) for text in ["i1", "i32", "index", "tensor<4xi32>", "memref<?xf32>"]
        ]
        texts = ["1 : i32", '"f"', "@g", "array<i32: 1, -1>", "unit", "() -> ()", "[]"]
        self.attributes = [ir.Attribute.parse(text) for text in texts]
        modules = [dialects.arith, dialects.scf, dialects.func, dialects.tensor, dialects.cf, dialects.memref]
        self.classes = [
            getattr(module, name) for module in modules for name in dir(module) if name.endswith("Op")
        ]
        self.learn(ir.Module.parse(PROGRAM).operation)

    def learn(self, root):
        def note(op):
            blocks = [block for region in op.regions for block in region]
            self.ops.append(op)
            self.blocks += blocks
            self.values += [*op.results, *(value for block in blocks for value in block.arguments)]

        root.walk(note)

    def step(self):
        pick = self.random.choice

        def some(pool):
            return self.random.choices(pool, k=pick([0, 0, 1, 2]))

        def point():
            return pick([False, ir.InsertionPoint(pick(self.blocks))])

        op, other, value, block = pick(self.ops), pick(self.ops), pick(self.values), pick(self.blocks)
        name = pick(["test.op", "test.op", "func.func", "builtin.module", pick(self.classes).OPERATION_NAME])
        calls = [
            lambda: self.learn(
                ir.Operation.create(
                    name,
                    some(self.types),
                    some(self.values),
                    {},
                    some(self.blocks)[1:],
                    pick([0, 1]),
                    ip=point(),
                )
            ),
            lambda: self.learn(pick(self.classes)(*some(self.types)[1:], *some(self.values), ip=point())),
            lambda: self.learn(op.clone(point())),
            lambda: self.blocks.append(op.regions[0].blocks.append(*some(self.types))),
            lambda: op.operands.__setitem__(pick([0, 1]), value),
            lambda: op.successors.__setitem__(0, block),
            lambda: op.attributes.__setitem__(pick([*op.attributes, "x"]), pick(self.attributes)),
            lambda: op.attributes.__delitem__(pick([*op.attributes, "x"])),
            lambda: value.replace_all_uses_with(pick(self.values)),
            lambda: value.set_type(pick(self.types)),
            lambda: op.move_before(other),
            lambda: op.move_after(other),
            lambda: block.append(op),
            lambda: block.erase_argument(0),
            lambda: PassManager.parse(pick(["canonicalize", "cse", "symbol-dce", "one-shot-bufferize"])).run(
                op
            ),
            lambda: (str(op), value.get_name(), list(value.uses)),
            op.erase,
            op.verify,
            op.detach_from_parent,
        ]
        pick(calls)()


@pytest.mark.parametrize("seed", range(int(os.environ.get("IRDL_SEEDS", 300))))
def test_random_calls(context, seed):
    session = Session(seed)
    for _ in range(150):
        # A panic arrives as a BaseException, which passes through.
        with contextlib.suppress(ValueError, TypeError, LookupError, RuntimeError):
            session.step()
