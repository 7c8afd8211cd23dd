"""Types, attributes and locations."""

import numpy
import pytest

from irdl import ir


def test_types(context):
    f32, dynamic = ir.F32Type.get(), ir.ShapedType.get_dynamic_size()
    tensor = ir.RankedTensorType.get([2, dynamic], f32)
    assert (str(tensor), tensor.rank, tensor.is_dynamic_dim(1)) == ("tensor<2x?xf32>", 2, True)
    assert tensor.element_type == f32 and len({tensor, ir.Type.parse("tensor<2x?xf32>")}) == 1
    assert ir.ShapedType.isinstance(ir.Type(tensor)) and not ir.VectorType.isinstance(tensor)
    assert str(ir.VectorType.get([2, 4], f32, scalable_dims=[1])) == "vector<2x[4]xf32>"
    assert ir.MemRefType.get([2, 3], f32).get_strides_and_offset() == ([3, 1], 0)
    assert ir.FunctionType.get([f32], []).inputs == [f32]
    with pytest.raises(ValueError, match="cannot cast"):
        ir.IntegerType(f32)
    with pytest.raises(ir.MLIRError):
        ir.VectorType.get([-3], f32)


def test_early_forms():
    context = ir.Context()
    location, f32 = context.get_unknown_location(), ir.F32Type.get(context)
    assert ir.IntegerType.get_unsigned(context, 8).is_unsigned
    assert ir.StringAttr.get(context, 'a"\né').value == 'a"\né'
    assert str(ir.RankedTensorType.get([2], f32, location)) == "tensor<2xf32>"
    assert ir.MemRefType.get_contiguous_memref(f32, [2], 3, location).memory_space.value == 3
    assert ir.TupleType.get_tuple(context, [f32]).get_type(0) == f32
    assert context.d.arith.descriptor.namespace == "arith"


def test_attributes(context):
    number = ir.IntegerAttr.get(ir.IntegerType.get_signless(128), -(2**100))
    array = ir.ArrayAttr.get([number, ir.UnitAttr.get(), ir.BoolAttr.get(True), ir.FloatAttr.get_f32(0.5)])
    assert (array[0].value, array[2].value, array[3].value) == (-(2**100), True, 0.5)
    assert ir.DictAttr.get({"b": array, "a": number})[0].name == "a"
    assert ir.FlatSymbolRefAttr.get("a b").value == "a b"
    assert ir.SymbolRefAttr.get(["a", "b"]).value == ["a", "b"]
    assert list(ir.DenseI32ArrayAttr.get([1, 2]) + [3]) == [1, 2, 3]
    assert list(ir.DenseF32ArrayAttr.get([1.5])) == [1.5]
    with pytest.raises(ValueError, match="too deeply"):
        for _ in range(1000):
            array = ir.ArrayAttr.get([array])


def test_affine_maps(context):
    d0, s0 = ir.AffineDimExpr.get(0), ir.AffineSymbolExpr.get(0)
    assert str(ir.AffineMap.get(1, 1, [d0 * 2 + s0])) == "(d0)[s0] -> (d0 * 2 + s0)"
    assert ir.AffineMapAttr.get(ir.AffineMap.get_permutation([1, 0])).value.is_permutation


def test_locations(context):
    file = ir.Location.file("a.py", 1, 2)
    assert str(ir.Location.callsite(ir.Location.name("f"), [file])) == 'loc(callsite("f" at "a.py":1:2))'
    with file:
        assert ir.Operation.create("test.op").location == file == ir.Location.current


@pytest.mark.parametrize(
    "dtype", ["bool", "int8", "uint16", "int32", "int64", "float16", "float32", "float64"]
)
@pytest.mark.parametrize("values", [[[0, 1, 1], [1, 0, 5]], [1, 1], 1, []])
def test_numpy_round_trip(context, dtype, values):
    array = numpy.array(values).astype(dtype).T
    attribute = ir.DenseElementsAttr.get(array, signless=False)
    assert attribute == ir.Attribute.parse(str(attribute))
    back = numpy.array(attribute)
    assert back.dtype == array.dtype and numpy.array_equal(back, array)


def test_splat(context):
    splat = ir.DenseElementsAttr.get_splat(ir.Type.parse("tensor<4xf32>"), ir.FloatAttr.get_f32(2))
    assert splat.is_splat and list(splat) == [2.0] * 4
