"""Dense constants and arrays, and their way to and from buffers such as NumPy's."""

from __future__ import annotations

import importlib
import math
import sys
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from irdl import ir
from irdl.ir._base import ItemIterator, context_may_lead, expect, integer, resolve
from irdl.ir.attributes import Attribute

__all__ = [
    "DenseBoolArrayAttr",
    "DenseElementsAttr",
    "DenseF32ArrayAttr",
    "DenseF64ArrayAttr",
    "DenseFPElementsAttr",
    "DenseI16ArrayAttr",
    "DenseI32ArrayAttr",
    "DenseI64ArrayAttr",
    "DenseI8ArrayAttr",
    "DenseIntElementsAttr",
    "DenseResourceElementsAttr",
    "DenseBoolArrayIterator",
    "DenseI8ArrayIterator",
    "DenseI16ArrayIterator",
    "DenseI32ArrayIterator",
    "DenseI64ArrayIterator",
    "DenseF32ArrayIterator",
    "DenseF64ArrayIterator",
]


def _element_text(view: memoryview, signless: bool) -> str:
    # The core stores elements as little-endian. Any other mark of byte order stays, and is refused below.
    code = view.format.lstrip("@=<" if sys.byteorder == "little" else "")
    bits = view.itemsize * 8
    if code == "?":
        return "i1"
    if code in ("e", "f", "d"):
        return f"f{bits}"
    if len(code) == 1 and code.lower() in "bhilq":
        if signless:
            return f"i{bits}"
        return f"si{bits}" if code.islower() else f"ui{bits}"
    raise ValueError(f"a buffer of the format '{view.format}' is not supported")


def _buffer_format(element: ir.Type) -> str:
    formats = {"i1": "?", "f16": "e", "f32": "f", "f64": "d", "index": "q"}
    for bits, code in {8: "b", 16: "h", 32: "i", 64: "q"}.items():
        formats |= {f"i{bits}": code, f"si{bits}": code, f"ui{bits}": code.upper()}
    if str(element) not in formats:
        raise ValueError(f"no buffer format stands for {element}")
    return formats[str(element)]


# For each byte, its eight bits as one byte each, the lowest first.
_UNPACKED_BITS = [bytes(byte >> bit & 1 for bit in range(8)) for byte in range(256)]

# A table for `bytes.translate`. NumPy takes any byte but 0 for true.
_ZERO_OR_ONE = bytes([0] + [1] * 255)


def _bool_bytes(data: bytes, holds_bools: bool, count: int) -> bytes:
    """The `count` elements of an `i1` constant as one byte each, or a single byte for a splat."""
    if holds_bools:
        data = data.translate(_ZERO_OR_ONE)
        # MLIR would read one True as packed bits, and make all other elements false.
        if len(data) == count or data == b"\x00":
            return data
    elif len(data) == (count + 7) // 8:
        return b"".join(_UNPACKED_BITS[byte] for byte in data)[:count]
    elif data in (b"\x00", b"\xff"):
        return data.translate(_ZERO_OR_ONE)
    elif len(data) == count:
        return data
    raise ValueError(
        f"expected {count} bools, or {count} bits packed into bytes; `get_splat` repeats one value"
    )


def _literal(element: Attribute) -> str:
    return str(element).removesuffix(f" : {element.type}")


def _from_attributes(elements: list[Attribute], type: ir.Type | None, context: ir.Context | None) -> Any:
    if not elements:
        raise ValueError("the list of attributes is empty")
    context = resolve(context, type, *(expect(each, Attribute) for each in elements))
    shaped = ir.ShapedType(type or ir.RankedTensorType.get([len(elements)], elements[0].type))
    if any(each.type != shaped.element_type for each in elements):
        raise ValueError(f"all attributes must have the type {shaped.element_type}")
    if len(elements) == 1:
        return DenseElementsAttr.get_splat(shaped, elements[0])
    if not shaped.has_static_shape or math.prod(shaped.shape) != len(elements):
        raise ValueError(f"{shaped} does not have {len(elements)} elements")
    rows = [_literal(each) for each in elements]
    for size in reversed(shaped.shape):
        rows = [f"[{', '.join(rows[start : start + size])}]" for start in range(0, len(rows), size)]
    return context.parse_attr(f"dense<{rows[0]}> : {shaped}")


class DenseElementsAttr(Attribute, kind="dense_int_or_fp_elements"):
    """A constant tensor or vector. `numpy.array(attribute)` gives its elements."""

    @staticmethod
    @context_may_lead
    def get(
        array: Any,
        signless: bool = True,
        type: ir.Type | None = None,
        shape: Iterable[int] | None = None,
        context: ir.Context | None = None,
    ) -> DenseElementsAttr:
        """Copies a buffer, or a list of attributes.

        `type` is the type of an element or of the whole; the bits are not converted.
        For `i1`, the buffer holds bools, or bits as `numpy.packbits(..., bitorder="little")` packs them.
        """
        if isinstance(array, list):
            # In this form of the call, the type comes second.
            given = signless if isinstance(signless, ir.Type) else type
            return expect(_from_attributes(array, given, context), DenseElementsAttr)
        context = resolve(context, type)
        view = memoryview(array)
        buffer_element = _element_text(view, signless)
        if type is None or not ir.ShapedType.isinstance(type):
            sizes = list((view.shape or ()) if shape is None else shape)
            type = ir.RankedTensorType.get(sizes, type or context.parse_type(buffer_element))
        elif shape is not None:
            raise ValueError(f"{type} has a shape already: leave out `shape`, or give the type of an element")
        shaped = ir.ShapedType(type)
        data = view.tobytes()
        if shaped.has_static_shape and str(shaped.element_type) in ("i1", "si1", "ui1"):
            data = _bool_bytes(data, buffer_element == "i1", math.prod(shaped.shape))
        id = context._store.make_dense(shaped, data)
        return expect(Attribute._wrap(context, id), DenseElementsAttr)

    @staticmethod
    def get_splat(shaped_type: ir.Type, element_attr: Attribute) -> DenseElementsAttr:
        context = resolve(None, shaped_type, expect(element_attr, Attribute))
        if ir.ShapedType(shaped_type).element_type != element_attr.type:
            raise ValueError(f"{element_attr} is not an element of {shaped_type}")
        return expect(
            context.parse_attr(f"dense<{_literal(element_attr)}> : {shaped_type}"), DenseElementsAttr
        )

    @property
    def is_splat(self) -> bool:
        return bool(self._parts["splat"])

    def get_splat_value(self) -> Any:
        if not self.is_splat:
            raise ValueError("the attribute is not a splat")
        return self._element(0)

    def _element(self, index: int) -> Any:
        if index < 0:
            index += len(self)
        if not 0 <= index < len(self):
            raise IndexError("element index out of range")
        return Attribute._wrap(self._context, self._context._store.dense_element(self, index))

    def __len__(self) -> int:
        return int(math.prod(self.type.shape))

    def _bytes(self) -> bytes:
        stored = self._context._store.dense_bytes(self)
        return stored * len(self) if self.is_splat else stored

    def __buffer__(self, flags: int) -> memoryview:
        view: Any = memoryview(self._bytes())
        return memoryview(view.cast(_buffer_format(self.type.element_type), self.type.shape))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """Serves NumPy before Python 3.12, where only C code can export a buffer."""
        numpy = importlib.import_module("numpy")
        flat = numpy.frombuffer(self._bytes(), _buffer_format(self.type.element_type))
        return numpy.array(flat.reshape(self.type.shape), dtype)


class DenseIntElementsAttr(DenseElementsAttr):
    def __getitem__(self, index: int) -> int:
        return int(self._element(index))


class DenseFPElementsAttr(DenseElementsAttr):
    def __getitem__(self, index: int) -> float:
        return float(self._element(index))


class DenseResourceElementsAttr(Attribute, kind="dense_resource_elements"):
    """A constant whose bytes are stored under a name, at the end of the file."""

    @staticmethod
    def get_from_buffer(
        array: Any,
        name: str,
        type: ir.Type,
        alignment: int | None = None,
        is_mutable: bool = False,
        context: ir.Context | None = None,
    ) -> DenseResourceElementsAttr:
        """Copies the buffer. No pass changes a resource in place, so `is_mutable` makes no difference."""
        context = resolve(context, type)
        view = memoryview(array)
        id = context._store.make_resource(type, name, alignment or view.itemsize, view.tobytes())
        return DenseResourceElementsAttr(Attribute._wrap(context, id))


class _DenseArrayAttr(Attribute, kind="dense_array"):
    _element: ClassVar[str]

    def __init_subclass__(cls, element: str = "") -> None:
        super().__init_subclass__()
        if element:
            cls._element = element

    @classmethod
    def get(cls, values: Iterable[Any], context: ir.Context | None = None) -> Any:
        context = resolve(context)
        if cls._element.startswith("f"):
            type = context.parse_type(cls._element)
            texts = [str(ir.FloatAttr.get(type, value)).partition(" ")[0] for value in values]
        elif cls._element == "i1":
            texts = ["true" if value else "false" for value in values]
        else:
            texts = [str(integer(value)) for value in values]
        return context.parse_attr(f"array<{cls._element}{': ' if texts else ''}{', '.join(texts)}>")

    def _values(self) -> list[Any]:
        values: list[Any] = self._parts["integers"] or self._parts["floats"] or []
        return values

    def __len__(self) -> int:
        return len(self._values())

    def __iter__(self) -> Iterator[Any]:
        return ItemIterator(self._values())

    def __getitem__(self, index: int) -> Any:
        return self._values()[index]

    def __add__(self, more: Iterable[Any]) -> Any:
        return self.get([*self, *more], self._context)


class DenseBoolArrayAttr(_DenseArrayAttr, element="i1"):
    def _values(self) -> list[Any]:
        return [bool(value) for value in super()._values()]


class DenseI8ArrayAttr(_DenseArrayAttr, element="i8"): ...


class DenseI16ArrayAttr(_DenseArrayAttr, element="i16"): ...


class DenseI32ArrayAttr(_DenseArrayAttr, element="i32"): ...


class DenseI64ArrayAttr(_DenseArrayAttr, element="i64"): ...


class DenseF32ArrayAttr(_DenseArrayAttr, element="f32"): ...


class DenseF64ArrayAttr(_DenseArrayAttr, element="f64"): ...


DenseBoolArrayIterator = ItemIterator
DenseI8ArrayIterator = ItemIterator
DenseI16ArrayIterator = ItemIterator
DenseI32ArrayIterator = ItemIterator
DenseI64ArrayIterator = ItemIterator
DenseF32ArrayIterator = ItemIterator
DenseF64ArrayIterator = ItemIterator
