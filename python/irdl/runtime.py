"""NumPy arrays as the memref descriptors of compiled code, and back, as in `mlir.runtime`."""

from __future__ import annotations

import ctypes
import functools
import importlib
from typing import Any, ClassVar

import numpy as np

# Scripts for MLIR get `ctypes` and `np` from `import *` too.
__all__ = [
    "BF16",
    "C64",
    "C128",
    "F8E5M2",
    "F16",
    "UnrankedMemRefDescriptor",
    "as_ctype",
    "ctypes",
    "get_ranked_memref_descriptor",
    "get_unranked_memref_descriptor",
    "make_nd_memref_descriptor",
    "make_zero_d_memref_descriptor",
    "move_aligned_ptr_by_offset",
    "np",
    "ranked_memref_to_numpy",
    "to_numpy",
    "unranked_memref_to_numpy",
]

_Fields = list[tuple[str, Any]]


class C128(ctypes.Structure):
    """A `complex<f64>`."""

    _fields_: ClassVar[_Fields] = [("real", ctypes.c_double), ("imag", ctypes.c_double)]


class C64(ctypes.Structure):
    """A `complex<f32>`."""

    _fields_: ClassVar[_Fields] = [("real", ctypes.c_float), ("imag", ctypes.c_float)]


class F16(ctypes.Structure):
    """The bits of an `f16`."""

    _fields_: ClassVar[_Fields] = [("f16", ctypes.c_int16)]


class BF16(ctypes.Structure):
    """The bits of a `bf16`."""

    _fields_: ClassVar[_Fields] = [("bf16", ctypes.c_int16)]


class F8E5M2(ctypes.Structure):
    """The bits of an `f8E5M2`."""

    _fields_: ClassVar[_Fields] = [("f8E5M2", ctypes.c_int8)]


class UnrankedMemRefDescriptor(ctypes.Structure):
    """A rank, and the address of a descriptor of that rank."""

    _fields_: ClassVar[_Fields] = [("rank", ctypes.c_longlong), ("descriptor", ctypes.c_void_p)]


# The elements that `ctypes` lacks, by NumPy's name. The last two come from the package `ml_dtypes`.
_STRUCTURES = {"complex128": C128, "complex64": C64, "float16": F16, "bfloat16": BF16, "float8_e5m2": F8E5M2}


def as_ctype(dtp: Any) -> Any:
    """The `ctypes` type for a NumPy type of element."""
    return _STRUCTURES.get(np.dtype(dtp).name) or np.ctypeslib.as_ctypes_type(dtp)


def to_numpy(array: Any) -> Any:
    """An array of one of the structures above under NumPy's own type of element. Any other stays as it is."""
    for name, structure in _STRUCTURES.items():
        if array.dtype == np.dtype(structure):
            return array.view(getattr(np, name, None) or getattr(importlib.import_module("ml_dtypes"), name))
    return array


def _start_fields(dtype: Any) -> _Fields:
    return [
        ("allocated", ctypes.c_longlong),
        ("aligned", ctypes.POINTER(dtype)),
        ("offset", ctypes.c_longlong),
    ]


@functools.cache
def make_nd_memref_descriptor(rank: int, dtype: Any) -> Any:
    """The class of the descriptors of this rank, for a `ctypes` type of element."""
    lists = [("shape", ctypes.c_longlong * rank), ("strides", ctypes.c_longlong * rank)]
    return type("MemRefDescriptor", (ctypes.Structure,), {"_fields_": _start_fields(dtype) + lists})


@functools.cache
def make_zero_d_memref_descriptor(dtype: Any) -> Any:
    """As `make_nd_memref_descriptor`, for rank 0."""
    return type("MemRefDescriptor", (ctypes.Structure,), {"_fields_": _start_fields(dtype)})


def get_ranked_memref_descriptor(nparray: Any) -> Any:
    """A descriptor of the array's own memory, which keeps the array alive."""
    element = as_ctype(nparray.dtype)
    if nparray.ndim == 0:
        descriptor = make_zero_d_memref_descriptor(element)()
    else:
        descriptor = make_nd_memref_descriptor(nparray.ndim, element)()
        descriptor.shape[:] = nparray.shape
        descriptor.strides[:] = [stride // nparray.itemsize for stride in nparray.strides]
    descriptor.allocated = nparray.ctypes.data
    descriptor.aligned = nparray.ctypes.data_as(ctypes.POINTER(element))
    descriptor.array = nparray
    return descriptor


def get_unranked_memref_descriptor(nparray: Any) -> UnrankedMemRefDescriptor:
    """As `get_ranked_memref_descriptor`, for an unranked memref."""
    ranked = get_ranked_memref_descriptor(nparray)
    descriptor = UnrankedMemRefDescriptor(nparray.ndim, ctypes.addressof(ranked))
    descriptor.ranked = ranked
    return descriptor


def move_aligned_ptr_by_offset(aligned_ptr: Any, offset: int) -> Any:
    """The pointer that is `offset` elements further."""
    start = ctypes.cast(aligned_ptr, ctypes.c_void_p).value or 0
    return ctypes.cast(start + offset * ctypes.sizeof(aligned_ptr._type_), type(aligned_ptr))


def ranked_memref_to_numpy(ranked_memref: Any) -> Any:
    """An array on the memory of the descriptor that `ranked_memref` points to."""
    descriptor = ranked_memref[0]
    first = np.ctypeslib.as_array(move_aligned_ptr_by_offset(descriptor.aligned, descriptor.offset), (1,))
    strides = [stride * first.itemsize for stride in getattr(descriptor, "strides", ())]
    return np.lib.stride_tricks.as_strided(to_numpy(first), tuple(getattr(descriptor, "shape", ())), strides)


def unranked_memref_to_numpy(unranked_memref: Any, np_dtype: Any) -> Any:
    """As `ranked_memref_to_numpy`, for an unranked descriptor whose elements are `np_dtype`."""
    ranked = make_nd_memref_descriptor(unranked_memref[0].rank, as_ctype(np_dtype))
    return ranked_memref_to_numpy(ctypes.cast(unranked_memref[0].descriptor, ctypes.POINTER(ranked)))
