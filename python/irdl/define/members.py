"""The base classes of ops, types and attributes. Deriving from one defines a member of a dialect."""

from __future__ import annotations

import inspect
import re
import sys
import types
import typing
from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar

from irdl import ir
from irdl._core import Id
from irdl._op_classes import generated_members
from irdl._op_classes.description import Description
from irdl.define.dialect import Dialect, Hook, Member, Trait, VerifyError
from irdl.define.fields import Constraints, DefinitionError, Field, op_field
from irdl.ir._base import Interned, Owner, expect, resolve

Wrap = Callable[[ir.Context, Id], Any]


def _name_of(cls: type, suffixes: str) -> str:
    """`MatMulOp` is `mat_mul`."""
    stem = re.sub(f"(?<=.)({suffixes})$", "", cls.__name__)
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", stem).lower()


def _annotations(cls: type, base: type) -> Iterator[tuple[type, str, Any]]:
    """The annotations of the class, after those of the classes between it and `base`."""
    for owner in reversed(cls.__mro__):
        if issubclass(owner, base) and owner is not base:
            for name, annotation in inspect.get_annotations(owner).items():
                yield owner, name, annotation


def _read_fields(cls: type, base: type, read: Callable[[str, Any], Field]) -> list[Field]:
    # An annotation that is a text may name the variables of the function in which the class stands.
    frame = sys._getframe()
    while frame.f_back and (frame.f_globals is globals() or frame.f_code.co_name == "__init_subclass__"):
        frame = frame.f_back
    fields = {}
    for owner, name, annotation in _annotations(cls, base):
        try:
            if isinstance(annotation, str):
                module = sys.modules.get(owner.__module__)
                names = vars(module) if module and owner is not cls else frame.f_globals
                annotation = eval(annotation, names, dict(frame.f_locals))
            if ClassVar in (annotation, typing.get_origin(annotation)):
                continue
            if name in ("loc", "ip") or (hasattr(base, name) and name != "result"):
                raise DefinitionError(f"each {base.__name__} has a member of that name already")
            fields[name] = read(name, annotation)
        except (NameError, SyntaxError, TypeError) as error:
            raise DefinitionError(f"the field `{name}` of {cls.__name__}: {error}") from None
    return list(fields.values())


def _verifier(method: Callable[[Any], object] | None, wrap: Wrap) -> Hook | None:
    if method is None:
        return None

    def complaint(context: ir.Context, id: Id) -> str | None:
        try:
            with context:
                method(wrap(context, id))
        except VerifyError as error:
            return str(error)
        return None

    return complaint


def _folder(method: Callable[[Any], Any] | None, wrap: Wrap) -> Hook | None:
    if method is None:
        return None

    def folded(context: ir.Context, id: Id) -> list[Any] | None:
        with context:
            outcome = method(wrap(context, id))
        if outcome is None:
            return None
        return list(outcome) if isinstance(outcome, list | tuple | ir.OpOperandList) else [outcome]

    return folded


def _verify_again(member: object) -> None:
    """Runs the verifiers of a type and its parameters, which cannot run while the core infers it."""
    if isinstance(member, _Parametric):
        parameters = [getattr(member, name) for name in member._parameters]
        for parameter in parameters:
            _verify_again(parameter)
        member.get(*parameters, context=member.context)


class Op(ir.OpView):
    """An op. Its fields are annotated with `Operand`, `Result`, `Prop` and `Region`.

    A method `verify` raises VerifyError if the op is invalid. A method `fold` returns a value or an attribute
    for each result, or None. Neither may change the IR. A class without `dialect` holds what others share.
    """

    _own_verifier: ClassVar[Callable[[Any], object] | None] = None

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        """Takes the types of the results unless they are inferred, the operands, and the properties."""
        if not hasattr(self, "_construct"):
            raise TypeError(f"{type(self).__name__} is in no dialect")
        self._construct(*arguments, **keywords)
        if self.context._member_classes:
            try:
                for result_type in self.results.types:
                    _verify_again(result_type)
            except Exception:
                self.erase()
                raise

    def __init_subclass__(
        cls,
        dialect: Dialect | None = None,
        name: str | None = None,
        traits: Iterable[Trait] = (),
        format: str | None = None,
    ) -> None:
        super().__init_subclass__()
        # `op.verify()` goes on checking all of the op, and calls this as its last step.
        if "verify" in vars(cls):
            cls._own_verifier = vars(cls)["verify"]
            delattr(cls, "verify")
        if dialect is None:
            return
        constraints = Constraints()
        fields = _read_fields(cls, Op, lambda name, annotation: op_field(name, annotation, constraints))
        trait_names = [expect(trait, Trait).name for trait in traits]
        if "ConstantLike" in trait_names and ("Prop", "value", "one") not in [field[:3] for field in fields]:
            raise DefinitionError(f"{cls.__name__} is ConstantLike, so it needs a field `value: Prop[...]`")

        def wrap(context: ir.Context, id: Id) -> Op:
            return cls._at(Owner(context), id)

        member = Member(
            cls,
            "op",
            name or _name_of(cls, "Op"),
            inspect.cleandoc(cls.__doc__ or ""),
            constraints.items,
            fields,
            _verifier(cls._own_verifier, wrap),
            _folder(getattr(cls, "fold", None), wrap),
            trait_names,
            format,
        )
        full_name = f"{dialect.name}.{member.name}"
        raw: Any = dialect._add(member)._store.describe_op(full_name)
        raw["field_order"] = [field.name for field in fields]
        members = generated_members(Description(full_name, raw))
        members["_construct"] = members.pop("__init__")
        for key, generated in members.items():
            setattr(cls, key, generated)


def _as_attribute(parameter: Any, context: ir.Context) -> Any:
    if isinstance(parameter, ir.Type):
        return ir.TypeAttr.get(parameter)
    if isinstance(parameter, bool):
        return ir.BoolAttr.get(parameter, context)
    if isinstance(parameter, int):
        return ir.IntegerAttr.get(ir.IntegerType.get_signless(64, context), parameter)
    if isinstance(parameter, float):
        return ir.FloatAttr.get_f64(parameter, context)
    if isinstance(parameter, str):
        return ir.StringAttr.get(parameter, context)
    return parameter


def _parameter_accessor(position: int) -> property:
    def read(member: Interned) -> Any:
        id = member.context._store.member_parameters(member)[position]
        parameter = ir.Attribute._wrap(member.context, id)
        return parameter.value if isinstance(parameter, ir.TypeAttr) else parameter

    return property(read)


class _Parametric(Interned):
    """What types and attributes have alike."""

    _parameters: ClassVar[list[str]]

    def __class_getitem__(cls, constraints: Any) -> types.GenericAlias:
        """The constraint that a member is of this class, and that its parameters satisfy these."""
        return types.GenericAlias(cls, constraints)

    @classmethod
    def get(cls, *parameters: Any, context: ir.Context | None = None) -> Any:
        """Each parameter is a type or an attribute. A Python number or text stands for the latter."""
        context = resolve(context, *parameters)
        attributes = [_as_attribute(each, context) for each in parameters]
        id = context._store.make_member(cls.static_typeid.name, attributes)
        return (ir.Type if issubclass(cls, ir.Type) else ir.Attribute)._wrap(context, id)

    @classmethod
    def _define(cls, base: Any, dialect: Dialect, name: str | None) -> None:
        constraints = Constraints()
        fields = _read_fields(
            cls, base, lambda name, it: Field("Parameter", name, "one", constraints.add(it))
        )
        name = name or _name_of(cls, "Type|Attr|Attribute")
        cls.static_typeid = ir.TypeID(f"{'!' if base is Type else '#'}{dialect.name}.{name}")
        cls._parameters = [field.name for field in fields]
        for position, field in enumerate(fields):
            setattr(cls, field.name, _parameter_accessor(position))
        verify = _verifier(getattr(cls, "verify", None), base._wrap)
        documentation = inspect.cleandoc(cls.__doc__ or "")
        dialect._add(
            Member(cls, base.__name__.lower(), name, documentation, constraints.items, fields, verify)
        )


class Type(ir.Type, _Parametric):
    """A type, written `!dialect.name<a, b>`. Each field is a parameter, annotated with its constraint."""

    def __init_subclass__(cls, dialect: Dialect | None = None, name: str | None = None) -> None:
        super().__init_subclass__()
        if dialect is not None:
            cls._define(Type, dialect, name)


class Attribute(ir.Attribute, _Parametric):
    """An attribute, written `#dialect.name<a, b>`. Its fields are like those of a Type."""

    def __init_subclass__(cls, dialect: Dialect | None = None, name: str | None = None) -> None:
        super().__init_subclass__()
        if dialect is not None:
            cls._define(Attribute, dialect, name)
