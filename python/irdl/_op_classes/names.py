"""The names that MLIR's bindings have for op classes and fields, where ours do not tell them."""

from __future__ import annotations

import keyword
import re

# An op's name does not say where its words start.
_SPELLINGS = """
    AbsF AbsI AddF AddI AddUIExtended AndI AtomicRMW CastS CastU CeilDivS CeilDivSI CeilDivU CeilDivUI ClampF
    CmpF CmpI CompressStore CopySign CtPop DivF DivS DivSI DivU DivUI ExpandLoad ExpM1 ExtF ExtSI ExtUI
    FloorDivS FloorDivSI FPowI FPToSI FPToUI GenericAtomicRMW IndexCastUI IPowI IsFinite IsInf IsNaN IsNormal
    MaskedLoad MaskedStore MaximumF MaxNumF MaxS MaxSI MaxU MaxUI MinimumF MinNumF MinS MinSI MinU MinUI MulF
    MulI MulSIExtended MulUIExtended NegF OrI OuterProduct PowF RemF RemS RemSI RemU RemUI RoundEven
    ScalingExtF ScalingTruncF ShLI ShrS ShRSI ShrU ShRUI SIToFP SizeOf SubF SubI SubView TruncF TruncI UIToFP
    UnPack XOr XOrI
"""
_WORDS = {spelling.lower(): spelling for spelling in _SPELLINGS.split()}

_CLASSES = {
    "cf.br": "BranchOp",
    "cf.cond_br": "CondBranchOp",
    "complex.eq": "EqualOp",
    "complex.neq": "NotEqualOp",
    "math.ctlz": "CountLeadingZerosOp",
    "math.cttz": "CountTrailingZerosOp",
    "scf.forall.in_parallel": "InParallelOp",
    "transform.get_parent_op": "GetParentOp",
    "vector.bitcast": "BitCastOp",
    "vector.contract": "ContractionOp",
    "vector.fma": "FMAOp",
    "vector.multi_reduction": "MultiDimReductionOp",
    "vector.vscale": "VectorScaleOp",
}

# MLIR has these fields in camel case.
_CAMEL_CASE = """
    caseOperands caseRegions consumeTokens defaultOperands defaultRegion destOperands dynamicExtents
    dynamicLowerBound dynamicResultSize dynamicSizes dynamicStep dynamicUpperBound elseRegion
    falseDestOperands initArgs initVals lowerBound lowerBoundOperands mapOperands maskRegion numElements
    symbolOperands tagIndices tagMemRef thenRegion trueDestOperands updatedConditions upperBound
    upperBoundOperands valueToStore
"""

# For each op, MLIR's name of a field, and ours.
_RENAMED = {
    "affine.max": {"operands_": "map_operands"},
    "affine.min": {"operands_": "map_operands"},
    "affine.yield": {"operands_": "values"},
    "bufferization.alloc_tensor": {"result": "tensor"},
    "bufferization.to_buffer": {"buffer": "memref"},
    "bufferization.to_tensor": {"buffer": "memref", "result": "tensor"},
    "builtin.module": {"bodyRegion": "body"},
    "func.call": {"operands_": "arguments", "result": "results_"},
    "func.call_indirect": {"callee_operands": "arguments"},
    "func.return": {"operands_": "values"},
    "linalg.contract": {"combiner": "region"},
    "memref.alloca_scope": {"bodyRegion": "body_region"},
    "memref.distinct_objects": {"operands_": "memrefs"},
    "memref.dma_start": {"operands_": "arguments"},
    "memref.global": {"type_": "type"},
    "scf.reduce": {"operands_": "values"},
    "transform.get_parent_op": {"parent": "found"},
    "transform.include": {"operands_": "arguments"},
    "transform.yield": {"operands_": "values"},
    "vector.create_mask": {"operands_": "mask_dim_sizes"},
    "vector.yield": {"operands_": "values"},
}


def folded(name: str) -> str:
    """What all spellings of a name have in common."""
    return name.replace("_", "").lower()


_CAMEL_CASE_FIELDS = {folded(name): name for name in _CAMEL_CASE.split()}


def plain_class_name(op_name: str) -> str:
    _, _, name_in_dialect = op_name.partition(".")
    return "".join(word.capitalize() for word in re.split(r"[._]", name_in_dialect)) + "Op"


def class_name(op_name: str) -> str:
    if op_name in _CLASSES:
        return _CLASSES[op_name]
    stem = plain_class_name(op_name).removesuffix("Op")
    stem = re.sub(r"(?<=\d)d", "D", _WORDS.get(stem.lower(), stem))
    return f"Affine{stem}Op" if op_name.startswith("affine.") else f"{stem}Op"


def builder_name(op_name: str) -> str:
    """The function that creates the op and returns its results."""
    name = op_name.partition(".")[2].replace(".", "_")
    return f"{name}_" if keyword.iskeyword(name) or name in ("create", "print", "verify") else name


def field_aliases(op_name: str, fields: list[str]) -> dict[str, str]:
    """MLIR's names for some of the op's fields, each with ours."""
    aliases = {
        _CAMEL_CASE_FIELDS[folded(name)]: name for name in fields if folded(name) in _CAMEL_CASE_FIELDS
    }
    return aliases | _RENAMED.get(op_name, {})
