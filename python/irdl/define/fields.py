"""From the annotations of a class to the fields and the constraints that the core takes."""

from __future__ import annotations

import types
import typing
from typing import TYPE_CHECKING, Annotated, Any, Generic, NamedTuple, TypeVar

from irdl import ir

T = TypeVar("T")


class DefinitionError(TypeError):
    """A class that does not define a valid op, type or attribute."""


if TYPE_CHECKING:

    class Operand(ir.Value, Generic[T]):
        """An operand whose type is a `T`."""

    class Result(ir.OpResult, Generic[T]):
        """A result whose type is a `T`."""

    # A property: a constant that is a `T`.
    Prop = Annotated[T, "property"]
else:

    class _Marker:
        __class_getitem__ = classmethod(types.GenericAlias)

    class Operand(_Marker):
        """An operand. The constraint on its type stands in brackets."""

    class Result(_Marker):
        """A result. The constraint on its type stands in brackets."""

    class Prop(_Marker):
        """A property: a constant that is part of the op. Its constraint stands in brackets."""


Region = ir.Region

_KINDS: dict[object, str] = {Operand: "Operand", Result: "Result", Prop: "Prop", Region: "Region"}


class Field(NamedTuple):
    kind: str
    name: str
    multiplicity: str
    # The position of its constraint.
    constraint: int


class Constraint(NamedTuple):
    kind: str
    text: str = ""
    parts: tuple[int, ...] = ()
    variable: str | None = None


def _is_union(annotation: object) -> bool:
    return typing.get_origin(annotation) in (typing.Union, types.UnionType)


def _exactly(text: str) -> Constraint:
    context = ir.Context()
    context.allow_unregistered_dialects = True
    try:
        context.parse_attr(text)
    except ir.MLIRError as error:
        raise DefinitionError(f"cannot read `{text}`: {error.error_diagnostics[0].message}") from None
    return Constraint("is", text)


def _builtin_kinds(family: type) -> set[str]:
    """The kinds of all builtin classes that derive from an abstract one, such as `ShapedType`."""
    kinds: set[str] = set()
    member: Any
    for member in family.__subclasses__():
        kinds |= {member.static_typeid.name} if hasattr(member, "static_typeid") else _builtin_kinds(member)
    return kinds


class Constraints:
    """The constraints of one class. Each comes after those that it is made of."""

    def __init__(self) -> None:
        self.items: list[Constraint] = []
        self._variables: dict[TypeVar, int] = {}

    def add(self, annotation: Any) -> int:
        if annotation in self._variables:
            return self._variables[annotation]
        self.items.append(self._read(annotation))
        if isinstance(annotation, TypeVar):
            self._variables[annotation] = len(self.items) - 1
        return len(self.items) - 1

    def _any_of(self, annotations: Any) -> Constraint:
        choices = list(annotations)
        if len(choices) == 1:
            return self._read(choices[0])
        return Constraint("any_of", parts=tuple(map(self.add, choices)))

    def _read(self, annotation: Any) -> Constraint:
        if isinstance(annotation, TypeVar):
            choices = annotation.__constraints__
            base = self._any_of(choices) if choices else self._read(annotation.__bound__ or Any)
            return base._replace(variable=annotation.__name__)
        if isinstance(annotation, Constraint):
            return annotation
        if isinstance(annotation, typing.ForwardRef):
            return _exactly(annotation.__forward_arg__)
        if isinstance(annotation, str):
            return _exactly(annotation)
        origin = typing.get_origin(annotation)
        if _is_union(annotation) or origin is typing.Literal:
            return self._any_of(typing.get_args(annotation))
        if origin is not None and "_parameters" in vars(origin):
            return Constraint(
                "parametric", origin.static_typeid.name, tuple(map(self.add, annotation.__args__))
            )
        if annotation in (Any, ir.Attribute):
            return Constraint("any")
        if isinstance(annotation, type) and issubclass(annotation, ir.Type | ir.Attribute):
            return self._of_class(annotation)
        raise DefinitionError(
            f"{annotation!r} is no constraint: use a class of types or attributes, a text such as 'i32', "
            "a TypeVar, or a union of those"
        )

    def _of_class(self, kind: Any) -> Constraint:
        if kind is ir.Type:
            return Constraint("base", "#builtin.type")
        if kind is ir.BoolAttr:
            return self._any_of(["true", "false"])
        if kind is ir.FlatSymbolRefAttr:
            raise DefinitionError("FlatSymbolRefAttr is no constraint: use SymbolRefAttr and a verifier")
        if "static_typeid" not in vars(kind) and hasattr(kind, "static_typeid"):
            wider = next(base for base in kind.__mro__ if "static_typeid" in vars(base))
            name = "Attribute" if wider.__name__.startswith("_") else wider.__name__
            raise DefinitionError(f"{kind.__name__} is no constraint: use {name} and a verifier")
        if not hasattr(kind, "static_typeid"):
            return self._any_of(Constraint("base", name) for name in sorted(_builtin_kinds(kind)))
        name = kind.static_typeid.name
        # A type without parameters is known from its kind, so it can be inferred.
        if hasattr(kind, "_keyword"):
            return Constraint("is", kind._keyword)
        has_no_parameters = getattr(kind, "_parameters", None) == []
        return Constraint("parametric" if has_no_parameters else "base", name)


def op_field(name: str, annotation: Any, constraints: Constraints) -> Field:
    multiplicity = "one"
    arguments = typing.get_args(annotation)
    if typing.get_origin(annotation) is list:
        multiplicity = "variadic"
        annotation = arguments[0]
    elif _is_union(annotation) and len(arguments) == 2 and type(None) in arguments:
        multiplicity = "optional"
        (annotation,) = (each for each in arguments if each is not type(None))
    kind = _KINDS.get(typing.get_origin(annotation) or annotation)
    if kind is None:
        raise DefinitionError(f"expected an Operand, a Result, a Prop or a Region, got {annotation!r}")
    if (kind, multiplicity) == ("Prop", "variadic") or (kind == "Region" and multiplicity != "one"):
        raise DefinitionError(f"a {kind} cannot be {multiplicity}")
    constraint, *others = typing.get_args(annotation) or [Any]
    if others:
        raise DefinitionError("expected one constraint: join alternatives with `|`")
    if kind != "Prop" and isinstance(constraint, type) and issubclass(constraint, ir.Attribute):
        raise DefinitionError(f"expected a constraint on types, got {constraint.__name__}")
    return Field(kind, name, multiplicity, constraints.add(constraint))
