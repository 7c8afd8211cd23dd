"""The builders of `irdl.dialects` make programs that compute the right thing."""

import numpy
import pytest

from irdl import ir
from irdl.dialects import affine, arith, cf, func, linalg, memref, scf, tensor, vector
from irdl.extras import types as T
from irdl.interpreter import run

MATRIX = numpy.arange(16, dtype=numpy.float32).reshape(4, 4)


@pytest.fixture(autouse=True)
def inside_a_module(context):
    with ir.InsertionPoint(ir.Module.create().body):
        yield


def test_loops_and_calls():
    @func.func(T.index())
    def triangle(count):
        for index, total, result in scf.for_(0, count, 1, [arith.constant(T.index(), 0)]):  # noqa: B007
            scf.yield_([arith.addi(total, index)])
        return result

    @func.func(T.memref(4, T.index()))
    def fill(table):
        for index in affine.for_(0, 4):
            memref.store(triangle(index), table, [index])
            affine.yield_([])

    table = numpy.zeros(4, numpy.int64)
    run(fill.func_op, table)
    assert table.tolist() == [0, 0, 1, 3]


@pytest.mark.parametrize(
    ("build", "expected"),
    [
        (lambda x: linalg.matmul(x, x, outs=[x]), MATRIX @ MATRIX + MATRIX),
        (lambda x: linalg.sub(x, x, outs=[tensor.empty([4, 4], T.f32())]), MATRIX * 0),
        (lambda x: linalg.transpose(x, outs=[x], permutation=[1, 0]), MATRIX.T),
        (lambda x: linalg.elementwise(x, outs=[x], kind=linalg.ElementwiseKind.square), MATRIX**2),
        (lambda x: linalg.fill(arith.constant(T.f32(), -3), outs=[x]), MATRIX * 0 - 3),
    ],
)
def test_named_ops_get_their_bodies(build, expected):
    function = func.func(T.tensor(4, 4, T.f32()), name="f")(build)
    assert numpy.array_equal(run(function.func_op, MATRIX), expected)


def test_a_named_op_with_too_few_inputs_leaves_nothing_behind():
    empty = tensor.empty([4, 4], T.f32())
    with pytest.raises(ir.MLIRError, match="linalg.matmul"):
        linalg.matmul(empty, outs=[empty])
    assert len(ir.InsertionPoint.current.block.operations) == 1


def test_generic_as_a_decorator():
    @func.func(T.tensor(4, 4, T.f32()), T.tensor(4, T.f32()))
    def row_sums(matrix, start):
        maps = [ir.AffineMap.get_identity(2), ir.AffineMap.get_identity(2).get_major_submap(1)]

        @linalg.generic([matrix], [start], maps, ["parallel", linalg.IteratorType.reduction])
        def sums(element: T.f32(), total: T.f32()):
            return arith.addf(element, total)

        return sums

    assert run(row_sums.func_op, MATRIX, numpy.zeros(4, numpy.float32)).tolist() == MATRIX.sum(1).tolist()


def test_a_subview_gets_its_type():
    @func.func(T.memref(4, 4, T.f32()), T.index())
    def read(matrix, row):
        one = arith.constant(T.index(), 1)
        assert (
            str(memref.subview(matrix, [one, 1], [2, 2], [1, 2]).type)
            == "memref<2x2xf32, strided<[4, 2], offset: 5>>"
        )
        return memref.load(memref.subview(matrix, [row, 1], [2, 2], [1, 2]), [one, one])

    assert run(read.func_op, MATRIX, 2) == MATRIX[3, 3]


def test_enums_and_integers_as_properties():
    x = arith.constant(T.i32(), 1)
    flags = arith.IntegerOverflowFlags
    assert "cmpi slt" in str(arith.cmpi(2, x, x).owner)
    assert "cmpi uge" in str(arith.cmpi(arith.CmpIPredicate.uge, x, x).owner)
    assert "overflow<nsw, nuw>" in str(arith.AddIOp(x, x, overflowFlags=flags.nsw | flags.nuw))
    with pytest.raises(ValueError, match="predicate"):
        arith.cmpi(10, x, x)


def test_the_names_of_mlir():
    assert cf.BranchOp is cf.BrOp
    assert [view.__name__ for view in (vector.ContractOp, arith.AddiOp, affine.ForOp)] == [
        "ContractionOp",
        "AddIOp",
        "AffineForOp",
    ]
    zero = arith.constant(T.index(), 0)
    loop = scf.ForOp(zero, zero, zero)
    assert loop.lowerBound == loop.lower_bound == zero
