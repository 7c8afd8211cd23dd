"""Calls that MLIR's bindings accept give the IR that they give there, or raise."""

import numpy
import pytest

from irdl import ir
from irdl.dialects import affine, arith, bufferization, builtin, cf, func, linalg, memref, scf, tensor, vector


@pytest.fixture
def body(context):
    module = ir.Module.create()
    with ir.InsertionPoint(module.body):
        yield module.body


def values(*types):
    return list(ir.Operation.create("test.values", [ir.Type.parse(text) for text in types]).results)


def test_properties_come_in_the_declared_order(body):
    source, buffer, index = values("tensor<4xf32>", "memref<4xf32>", "index")
    pad = tensor.PadOp(ir.Type.parse("tensor<7xf32>"), source, [], [], [1], [2])
    assert (list(pad.static_low), list(pad.static_high)) == ([1], [2])
    part = tensor.ExtractSliceOp(ir.Type.parse("tensor<2xf32>"), source, [], [], [], [0], [2], [1])
    assert [*part.static_offsets, *part.static_sizes, *part.static_strides] == [0, 2, 1]
    hint = affine.PrefetchOp(buffer, [index], False, 3, True, ir.AffineMap.get_identity(1))
    assert (hint.is_write.value, hint.locality_hint.value, hint.is_data_cache.value) == (False, 3, True)


def test_optional_operands_come_last(body):
    buffer, index, padding, mask = values("memref<4xf32>", "index", "f32", "vector<4xi1>")
    arguments = [
        ir.Type.parse("vector<4xf32>"),
        buffer,
        [index],
        ir.AffineMap.get_identity(1),
        padding,
        [True],
    ]
    assert vector.TransferReadOp(*arguments).mask is None
    masked = vector.TransferReadOp(*arguments, mask)
    assert masked.verify() and masked.mask == mask


def test_an_empty_list_may_be_operands(body):
    (buffer,) = values("memref<4xf32>")
    dealloc = bufferization.DeallocOp([], [], [buffer])
    assert dealloc.retained == [buffer] and len(dealloc.results) == 1


def test_a_switch_takes_flat_or_nested_operands(body):
    flag, first, second = values("i32", "f32", "f64")
    target = body.create_after()
    flat = cf.SwitchOp(flag, [], [first, second], [0, 2], target, [target, target], ip=False)
    nested = cf.SwitchOp(flag, [], [[], [first, second]], target, [target, target], ip=False)
    assert flat.case_operands == nested.case_operands == [[], [first, second]]


def test_a_single_operand_is_no_list(body):
    value, buffer = values("f32", "memref<f32>")
    with pytest.raises(ValueError, match="takes one item, not 2"):
        memref.StoreOp([value, buffer], buffer, [])


def test_loops_have_the_results_that_they_carry(body):
    bound, start = values("index", "f32")
    loop = scf.ForOp(bound, bound, bound, [start])
    with ir.InsertionPoint(loop.body):
        scf.YieldOp(loop.inner_iter_args)
    assert loop.verify() and loop.results.types == [start.type]
    assert loop.induction_variable.type == bound.type
    assert scf.ForOp(bound, bound, bound, iter_args=loop).results.types == [start.type]
    assert scf.ParallelOp([bound], [bound], [bound], [start]).results.types == [start.type]
    assert not scf.ForOp([start.type], bound, bound, bound, [start]).regions[0].blocks


def test_a_tensor_that_is_written_gives_a_result(body):
    value, operand, buffer = values("f32", "tensor<4xf32>", "memref<4xf32>")
    assert bufferization.MaterializeInDestinationOp(operand, operand).verify()
    assert linalg.FillOp([value], [operand]).results.types == [operand.type]
    assert not linalg.FillOp([value], [buffer]).results


def test_a_property_satisfies_its_constraint(body):
    zero = ir.AffineMap.get_constant(0)
    loop = affine.ParallelOp([], [], zero, [1], zero, [1], [1], [])
    assert str(loop.lower_bounds_groups) == "dense<1> : tensor<1xi32>"
    with pytest.raises(ValueError, match="does not suit `alignment`"):
        memref.AllocOp(ir.Type.parse("memref<f32>"), [], [], alignment=-1)


def test_an_op_without_operands_needs_no_segment_sizes(body):
    assert ir.Operation.create("memref.alloc", [ir.Type.parse("memref<f32>")]).verify()


def test_blocks_are_made_where_mlir_makes_them(body):
    def block_counts(op):
        return [len(region.blocks) for region in op.regions]

    condition, index = values("i1", "index")
    assert block_counts(scf.IfOp(condition)) == [1, 0]
    branch = scf.IfOp(condition, [index.type], has_else=True)
    assert block_counts(branch) == [1, 1] and branch.results.types == [index.type]
    assert block_counts(scf.IfOp([index.type], condition)) == [0, 0]
    assert block_counts(scf.IndexSwitchOp([], index, [3, 5])) == [1, 1, 1]
    assert block_counts(builtin.ModuleOp()) == [1]


def test_a_function_is_named_by_its_symbol(body):
    function = func.FuncOp("f", ir.FunctionType.get([], []))
    assert function.name.value == "f" and function.operation.name == "func.func"
    assert function.opview == function


@pytest.mark.parametrize(
    "type, value, text",
    [("i32", True, "1 : i32"), ("i1", 1, "true"), ("index", False, "0 : index"), ("i8", 200, "-56 : i8")],
)
def test_constants(body, type, value, text):
    constant = arith.ConstantOp(ir.Type.parse(type), value)
    assert constant.verify() and str(constant.value) == text


@pytest.mark.parametrize("type, value", [("i32", 1.5), ("i8", 300), ("vector<2xi32>", 1), ("i32", "text")])
def test_a_constant_of_the_wrong_kind_is_refused(body, type, value):
    with pytest.raises(ValueError):
        arith.ConstantOp(ir.Type.parse(type), value)
    assert len(body.operations) == 0


def test_nothing_is_created_after_a_terminator(body):
    (value,) = values("i32")
    detached = arith.AddIOp(value, value, ip=False)
    end = func.ReturnOp([])
    for create in [
        lambda: arith.AddIOp(value, value),
        end.clone,
        lambda: ir.InsertionPoint(body).insert(detached),
    ]:
        with pytest.raises(IndexError, match="already ends with 'func.return'"):
            create()
    ir.InsertionPoint.at_block_terminator(body).insert(detached)
    assert list(body.operations)[1:] == [detached, end]


@pytest.mark.parametrize("count", range(1, 20))
def test_packed_bools(context, count):
    bools = [index % 3 == 0 for index in range(count)]
    packed = numpy.packbits(bools, bitorder="little")
    attribute = ir.DenseElementsAttr.get(packed, type=ir.Type.parse("i1"), shape=[count])
    assert numpy.array(attribute).tolist() == bools


def test_odd_buffers(context):
    def dense(items, dtype, **options):
        return str(ir.DenseElementsAttr.get(numpy.array(items, dtype), **options))

    many = ir.Type.parse("tensor<20xi1>")
    assert dense([255], "u1", type=many) == "dense<true> : tensor<20xi1>"
    assert dense([200, 1], "u1") == "dense<[-56, 1]> : tensor<2xi8>"
    assert dense([7], "i4", shape=[2]) == "dense<7> : tensor<2xi32>"
    with pytest.raises(ValueError, match="20 bools"):
        dense([1], "u1", type=many)
    with pytest.raises(ValueError, match="3 bools"):
        dense([True], "?", shape=[3])
    with pytest.raises(ValueError, match="not supported"):
        dense([1, 2], ">i4")
    with pytest.raises(ValueError, match="has a shape already"):
        dense([1, 2], "i4", type=ir.Type.parse("tensor<2xi32>"), shape=[1, 2])


def test_a_misspelt_dialect_is_refused():
    with ir.Context() as context:
        with pytest.raises(ir.MLIRError, match="no dialect 'tranform'"):
            ir.Type.parse("tuple<!tranform.any_op>")
        with pytest.raises(ir.MLIRError, match="no dialect 'arit'"):
            ir.Attribute.parse("[#arit.fastmath<fast>]")
        context.allow_unregistered_dialects = True
        assert str(ir.Type.parse("tuple<!tranform.any_op>")) == "tuple<!tranform.any_op>"


def test_long_affine_expressions_stay_whole(context):
    total = sum(ir.AffineDimExpr.get(dim) * 1000 for dim in range(300))
    assert total + 1 != total + 2 and total + 1 + 1 == total + 2
    assert str(total + 1).endswith("d299 * 1000 + 1")
    whole = ir.AffineMap.get(300, 0, [total])
    assert whole.results == [total] and ir.Attribute.parse(f"affine_map<{whole}>").value == whole


def test_affine_mistakes(context):
    d0 = ir.AffineDimExpr.get(0)
    with pytest.raises(ValueError, match="does not have"):
        ir.AffineMap.get(0, 0, [d0])
    with pytest.raises(ValueError, match="two dimensions"):
        d0 * d0
    with pytest.raises(ValueError, match="too deeply"):
        sum(ir.AffineDimExpr.get(dim) for dim in range(2000))
