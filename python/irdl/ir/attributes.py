"""The builtin attributes, but for dense ones and affine maps."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from irdl import ir
from irdl._core import Id
from irdl.ir._base import (
    DYNAMIC,
    Interned,
    ItemIterator,
    context_may_lead,
    expect,
    integer,
    quote,
    resolve,
    size_text,
)

__all__ = [
    "ArrayAttr",
    "ArrayAttributeIterator",
    "Attribute",
    "BoolAttr",
    "DictAttr",
    "FlatSymbolRefAttr",
    "FloatAttr",
    "IntegerAttr",
    "NamedAttribute",
    "OpAttributeMap",
    "OpaqueAttr",
    "StridedLayoutAttr",
    "StringAttr",
    "SymbolRefAttr",
    "TypeAttr",
    "UnitAttr",
]


class Attribute(Interned):
    """A constant that an op can hold."""

    attr_name: ClassVar[str]

    @staticmethod
    def _wrap(context: ir.Context, id: Id) -> Any:
        name, parts = context._store.attribute_parts(id)
        if name in ("IntegerAttr", "DenseElementsAttr"):
            type = ir.Type._wrap(context, context._store.attribute_type(id))
            if name == "IntegerAttr":
                name = "BoolAttr" if str(type) == "i1" else name
            elif isinstance(type.element_type, ir.FloatType):
                name = "DenseFPElementsAttr"
            elif isinstance(type.element_type, ir.IntegerType | ir.IndexType):
                name = "DenseIntElementsAttr"
        elif name == "SymbolRefAttr" and len(parts["path"]) == 1:
            name = "FlatSymbolRefAttr"
        elif name == "DenseArrayAttr":
            exact = f"Dense{'Bool' if parts['element'] == 'i1' else parts['element'].upper()}ArrayAttr"
            name = exact if exact in Interned._classes else "Attribute"
        return Interned._make(context, id, name, parts)

    @staticmethod
    def parse(asm: str, context: ir.Context | None = None) -> Any:
        return resolve(context).parse_attr(asm)

    def get_named(self, name: str) -> NamedAttribute:
        return NamedAttribute(name, self)

    @property
    def type(self) -> Any:
        return ir.Type._wrap(self._context, self._context._store.attribute_type(self._id))

    def __str__(self) -> str:
        return self._context._store.attribute_text(self._id)


class NamedAttribute:
    def __init__(self, name: str, attr: Attribute) -> None:
        self._name = name
        self._attr = attr

    @property
    def name(self) -> str:
        return self._name

    @property
    def attr(self) -> Any:
        return self._attr

    def __repr__(self) -> str:
        return f"NamedAttribute({self._name}={self._attr})"


class UnitAttr(Attribute, kind="unit"):
    @staticmethod
    def get(context: ir.Context | None = None) -> UnitAttr:
        return UnitAttr(Attribute.parse("unit", context))


class IntegerAttr(Attribute, kind="integer"):
    @staticmethod
    def get(type: ir.Type, value: int) -> IntegerAttr:
        if not (ir.IntegerType.isinstance(type) or ir.IndexType.isinstance(type)):
            raise ValueError(f"an IntegerAttr needs an integer or index type, not {type}")
        return IntegerAttr(type.context.parse_attr(f"{integer(value)} : {type}"))

    @property
    def value(self) -> int:
        return int(self._parts["hexadecimal"], 16)

    def __int__(self) -> int:
        return int(self.value)


class BoolAttr(Attribute, kind="integer"):
    _narrows = IntegerAttr

    @staticmethod
    @context_may_lead
    def get(value: bool, context: ir.Context | None = None) -> BoolAttr:
        return BoolAttr(Attribute.parse("true" if value else "false", context))

    @property
    def value(self) -> bool:
        return int(self._parts["hexadecimal"], 16) != 0

    def __int__(self) -> int:
        return int(self.value)

    def __bool__(self) -> bool:
        return self.value


class FloatAttr(Attribute, kind="float"):
    @staticmethod
    def get(type: ir.Type, value: float, loc: ir.Location | None = None) -> FloatAttr:
        context = resolve(None, expect(type, ir.Type), loc)
        return FloatAttr(Attribute._wrap(context, context._store.make_float(type, value)))

    @staticmethod
    def get_unchecked(type: ir.Type, value: float, context: ir.Context | None = None) -> FloatAttr:
        return FloatAttr.get(type, value, loc=ir.Location.unknown(resolve(context, type)))

    @staticmethod
    @context_may_lead
    def get_f32(value: float, context: ir.Context | None = None) -> FloatAttr:
        return FloatAttr.get(ir.F32Type.get(context), value)

    @staticmethod
    @context_may_lead
    def get_f64(value: float, context: ir.Context | None = None) -> FloatAttr:
        return FloatAttr.get(ir.F64Type.get(context), value)

    @property
    def value(self) -> float:
        return float(self._parts["value"])

    def __float__(self) -> float:
        return self.value


class StringAttr(Attribute, kind="string"):
    @staticmethod
    @context_may_lead
    def get(value: str | bytes, context: ir.Context | None = None) -> StringAttr:
        return StringAttr(Attribute.parse(quote(value), context))

    @staticmethod
    def get_typed(type: ir.Type, value: str) -> StringAttr:
        return StringAttr(expect(type, ir.Type).context.parse_attr(f"{quote(value)} : {type}"))

    @property
    def value(self) -> str:
        return self.value_bytes.decode()

    @property
    def value_bytes(self) -> bytes:
        return bytes(self._parts["value"])


class TypeAttr(Attribute, kind="type"):
    @staticmethod
    def get(value: ir.Type, context: ir.Context | None = None) -> TypeAttr:
        return TypeAttr(resolve(context, expect(value, ir.Type)).parse_attr(str(value)))

    @property
    def value(self) -> Any:
        return ir.Type._wrap(self._context, self._parts["value"])


class SymbolRefAttr(Attribute, kind="symbol_ref"):
    @classmethod
    def get(cls, symbols: Sequence[str], context: ir.Context | None = None) -> SymbolRefAttr:
        path = [symbols] if isinstance(symbols, str) else symbols
        if not path:
            raise ValueError("a symbol reference needs at least one name")
        return cls(Attribute.parse("::".join(f"@{quote(name)}" for name in path), context))

    @property
    def value(self) -> list[str]:
        return list(self._parts["path"])


class FlatSymbolRefAttr(Attribute, kind="symbol_ref"):
    _narrows = SymbolRefAttr

    @staticmethod
    def get(value: str, context: ir.Context | None = None) -> FlatSymbolRefAttr:
        return FlatSymbolRefAttr(SymbolRefAttr.get(value, context))

    @property
    def value(self) -> str:
        return str(self._parts["path"][0])


class OpaqueAttr(Attribute, kind="opaque"):
    """An attribute of a dialect that the context does not have."""

    @staticmethod
    def get(
        dialect_namespace: str, buffer: Any, type: ir.Type, context: ir.Context | None = None
    ) -> OpaqueAttr:
        context = resolve(context, type)
        id = context._store.make_opaque_attribute(dialect_namespace, bytes(buffer).decode(), type)
        return OpaqueAttr(Attribute._wrap(context, id))

    @property
    def dialect_namespace(self) -> str:
        return str(self._parts["dialect"])

    @property
    def data(self) -> bytes:
        return bytes(self._parts["data"])


class ArrayAttributeIterator(ItemIterator[Any]): ...


class ArrayAttr(Attribute, kind="array"):
    @staticmethod
    def get(attributes: Sequence[Attribute], context: ir.Context | None = None) -> ArrayAttr:
        context = resolve(context, *attributes)
        return ArrayAttr(Attribute._wrap(context, context._store.make_array(list(attributes))))

    def __len__(self) -> int:
        return len(self._parts["elements"])

    def __getitem__(self, index: int) -> Any:
        return Attribute._wrap(self._context, self._parts["elements"][index])

    def __iter__(self) -> ArrayAttributeIterator:
        return ArrayAttributeIterator(self[index] for index in range(len(self)))

    def __add__(self, more: Sequence[Attribute]) -> ArrayAttr:
        return ArrayAttr.get([*self, *more], self._context)


class _NamedAttributes:
    """Gives an attribute for a name, and a NamedAttribute for a position."""

    def _entries(self) -> tuple[ir.Context, list[tuple[str, Id]]]:
        raise NotImplementedError

    def __len__(self) -> int:
        return len(self._entries()[1])

    def __contains__(self, name: object) -> bool:
        return name in dict(self._entries()[1])

    def __getitem__(self, key: str | int) -> Any:
        context, entries = self._entries()
        if isinstance(key, str):
            return Attribute._wrap(context, dict(entries)[key])
        name, id = entries[key]
        return NamedAttribute(name, Attribute._wrap(context, id))

    def keys(self) -> list[str]:
        return [name for name, _ in self._entries()[1]]

    def values(self) -> list[Any]:
        return [value for _, value in self.items()]

    def items(self) -> list[tuple[str, Any]]:
        context, entries = self._entries()
        return [(name, Attribute._wrap(context, id)) for name, id in entries]


class DictAttr(Attribute, _NamedAttributes, kind="dictionary"):
    @staticmethod
    def get(value: Mapping[str, Attribute] | None = None, context: ir.Context | None = None) -> DictAttr:
        entries = dict(value or {})
        context = resolve(context, *entries.values())
        id = context._store.make_dictionary(list(entries), list(entries.values()))
        return DictAttr(Attribute._wrap(context, id))

    def _entries(self) -> tuple[ir.Context, list[tuple[str, Id]]]:
        return self._context, self._parts["entries"]


class OpAttributeMap(_NamedAttributes):
    """An op's properties and other attributes."""

    def __init__(self, op: ir.Operation) -> None:
        self._op = op

    def _entries(self) -> tuple[ir.Context, list[tuple[str, Id]]]:
        return self._op.context, self._op._owner.store.attributes(self._op._id)

    def get(self, key: str, default: Any = None) -> Any:
        context, entries = self._entries()
        id = dict(entries).get(key)
        return default if id is None else Attribute._wrap(context, id)

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def __setitem__(self, name: str, value: Attribute) -> None:
        self._op._owner.store.set_attribute(self._op, name, value)

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self._op._owner.store.remove_attribute(self._op, name)


class StridedLayoutAttr(Attribute, kind="strided_layout"):
    @staticmethod
    def get(offset: int, strides: Sequence[int], context: ir.Context | None = None) -> StridedLayoutAttr:
        text = f"strided<[{', '.join(map(size_text, strides))}], offset: {size_text(offset)}>"
        return StridedLayoutAttr(Attribute.parse(text, context))

    @staticmethod
    def get_fully_dynamic(rank: int, context: ir.Context | None = None) -> StridedLayoutAttr:
        return StridedLayoutAttr.get(DYNAMIC, [DYNAMIC] * rank, context)

    @property
    def offset(self) -> int:
        return int(self._parts["offset"])

    @property
    def strides(self) -> list[int]:
        return list(self._parts["strides"])
