"""The builtin types without a shape. All types are made from text, so that the parser's checks apply."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, TypeVar

from irdl import ir
from irdl._core import Id
from irdl.ir._base import Enum, Interned, context_may_lead, expect, integer, resolve

__all__ = [
    "BF16Type",
    "ComplexType",
    "F16Type",
    "F32Type",
    "F64Type",
    "Float4E2M1FNType",
    "Float6E2M3FNType",
    "Float6E3M2FNType",
    "Float8E3M4Type",
    "Float8E4M3B11FNUZType",
    "Float8E4M3FNType",
    "Float8E4M3FNUZType",
    "Float8E4M3Type",
    "Float8E5M2FNUZType",
    "Float8E5M2Type",
    "Float8E8M0FNUType",
    "FloatTF32Type",
    "FloatType",
    "FunctionType",
    "IndexType",
    "IntegerType",
    "NoneType",
    "OpaqueType",
    "TupleType",
    "Type",
]

KeywordT = TypeVar("KeywordT", bound="_KeywordType")


class Type(Interned):
    """The type of a value."""

    type_name: ClassVar[str]

    @staticmethod
    def _wrap(context: ir.Context, id: Id) -> Any:
        name, parts = context._store.type_parts(id)
        # Each float type that MLIR's bindings name has a class of its own.
        if name == "FloatType":
            name = _KeywordType._names.get(parts["name"], name)
        return Interned._make(context, id, name, parts)

    @staticmethod
    def parse(asm: str, context: ir.Context | None = None) -> Any:
        return resolve(context).parse_type(asm)

    def _type(self, part: str) -> Any:
        return Type._wrap(self._context, self._parts[part])

    def _types(self, part: str) -> list[Any]:
        return [Type._wrap(self._context, id) for id in self._parts[part]]

    def _attribute(self, part: str) -> Any:
        if self._parts[part] is None:
            return None
        return ir.Attribute._wrap(self._context, self._parts[part])

    def __str__(self) -> str:
        return self._context._store.type_text(self._id)


def _list(types: Iterable[Type]) -> str:
    return ", ".join(str(expect(each, Type)) for each in types)


def _shaped(
    keyword: str, sizes: Iterable[str], element: Type, loc: object, *attributes: ir.Attribute | None
) -> Any:
    context = resolve(None, expect(element, Type), loc, *attributes)
    suffix = "".join(f", {expect(each, ir.Attribute)}" for each in attributes if each is not None)
    return context.parse_type(f"{keyword}<{''.join(f'{size}x' for size in sizes)}{element}{suffix}>")


class _KeywordType(Type):
    _keyword: ClassVar[str]
    _names: ClassVar[dict[str, str]] = {}

    def __init_subclass__(cls, keyword: str = "") -> None:
        super().__init_subclass__(kind=keyword)
        if keyword:
            cls._keyword = keyword
            _KeywordType._names[keyword] = cls.__name__

    @classmethod
    def get(cls: type[KeywordT], context: ir.Context | None = None) -> KeywordT:
        return expect(Type.parse(cls._keyword, context), cls)


class IndexType(_KeywordType, keyword="index"): ...


class NoneType(_KeywordType, keyword="none"): ...


class FloatType(_KeywordType):
    @property
    def width(self) -> int:
        return int(self._parts["width"])


class F16Type(FloatType, keyword="f16"): ...


class BF16Type(FloatType, keyword="bf16"): ...


class F32Type(FloatType, keyword="f32"): ...


class F64Type(FloatType, keyword="f64"): ...


class FloatTF32Type(FloatType, keyword="tf32"): ...


class Float8E5M2Type(FloatType, keyword="f8E5M2"): ...


class Float8E4M3Type(FloatType, keyword="f8E4M3"): ...


class Float8E3M4Type(FloatType, keyword="f8E3M4"): ...


class Float8E4M3FNType(FloatType, keyword="f8E4M3FN"): ...


class Float8E5M2FNUZType(FloatType, keyword="f8E5M2FNUZ"): ...


class Float8E4M3FNUZType(FloatType, keyword="f8E4M3FNUZ"): ...


class Float8E4M3B11FNUZType(FloatType, keyword="f8E4M3B11FNUZ"): ...


class Float8E8M0FNUType(FloatType, keyword="f8E8M0FNU"): ...


class Float6E2M3FNType(FloatType, keyword="f6E2M3FN"): ...


class Float6E3M2FNType(FloatType, keyword="f6E3M2FN"): ...


class Float4E2M1FNType(FloatType, keyword="f4E2M1FN"): ...


class IntegerType(Type, kind="integer"):
    class Signedness(Enum):
        SIGNLESS = 0
        SIGNED = 1
        UNSIGNED = 2

    SIGNLESS = Signedness.SIGNLESS
    SIGNED = Signedness.SIGNED
    UNSIGNED = Signedness.UNSIGNED

    @staticmethod
    def get(width: int, signedness: Signedness = SIGNLESS, context: ir.Context | None = None) -> IntegerType:
        prefix = ("i", "si", "ui")[signedness.value]
        return IntegerType(Type.parse(f"{prefix}{integer(width)}", context))

    @property
    def signedness(self) -> Signedness:
        return IntegerType.Signedness("isu".index(str(self)[0]))

    @staticmethod
    @context_may_lead
    def get_signless(width: int, context: ir.Context | None = None) -> IntegerType:
        return IntegerType(Type.parse(f"i{integer(width)}", context))

    @staticmethod
    @context_may_lead
    def get_signed(width: int, context: ir.Context | None = None) -> IntegerType:
        return IntegerType(Type.parse(f"si{integer(width)}", context))

    @staticmethod
    @context_may_lead
    def get_unsigned(width: int, context: ir.Context | None = None) -> IntegerType:
        return IntegerType(Type.parse(f"ui{integer(width)}", context))

    @property
    def width(self) -> int:
        return int(self._parts["width"])

    @property
    def is_signless(self) -> bool:
        return str(self).startswith("i")

    @property
    def is_signed(self) -> bool:
        return str(self).startswith("s")

    @property
    def is_unsigned(self) -> bool:
        return str(self).startswith("u")


class OpaqueType(Type, kind="opaque"):
    """A type of a dialect that the context does not have."""

    @staticmethod
    def get(dialect_namespace: str, buffer: str, context: ir.Context | None = None) -> OpaqueType:
        context = resolve(context)
        return OpaqueType(Type._wrap(context, context._store.make_opaque_type(dialect_namespace, buffer)))

    @property
    def dialect_namespace(self) -> str:
        return str(self._parts["dialect"])

    @property
    def data(self) -> str:
        return str(self._parts["data"])


class ComplexType(Type, kind="complex"):
    @staticmethod
    def get(element_type: Type) -> ComplexType:
        return ComplexType(_shaped("complex", [], element_type, None))

    @property
    def element_type(self) -> Any:
        return self._type("element")


class TupleType(Type, kind="tuple"):
    @staticmethod
    @context_may_lead
    def get_tuple(elements: Sequence[Type], context: ir.Context | None = None) -> TupleType:
        return TupleType(resolve(context, *elements).parse_type(f"tuple<{_list(elements)}>"))

    def get_type(self, pos: int) -> Any:
        return self._types("types")[pos]

    @property
    def num_types(self) -> int:
        return len(self._parts["types"])


class FunctionType(Type, kind="function"):
    @staticmethod
    @context_may_lead
    def get(
        inputs: Sequence[Type], results: Sequence[Type], context: ir.Context | None = None
    ) -> FunctionType:
        context = resolve(context, *inputs, *results)
        return FunctionType(context.parse_type(f"({_list(inputs)}) -> ({_list(results)})"))

    @property
    def inputs(self) -> list[Any]:
        return self._types("inputs")

    @property
    def results(self) -> list[Any]:
        return self._types("results")
