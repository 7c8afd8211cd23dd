"""Dialects that are defined in Python. An op, a type or an attribute is a class with annotated fields.

    toy = Dialect("toy")
    T = TypeVar("T", bound=ir.FloatType)

    class AddOp(Op, dialect=toy, traits=[Trait.Pure], format="$lhs `,` $rhs attr-dict `:` type($sum)"):
        lhs: Operand[T]
        rhs: Operand[T]
        sum: Result[T]

`ir.Context(dialects=[toy])` then has the op.
"""

from irdl.define.dialect import Dialect, Trait, VerifyError, constant_of
from irdl.define.fields import DefinitionError, Operand, Prop, Region, Result
from irdl.define.members import Attribute, Op, Type

__all__ = [
    "Attribute",
    "DefinitionError",
    "Dialect",
    "Op",
    "Operand",
    "Prop",
    "Region",
    "Result",
    "Trait",
    "Type",
    "VerifyError",
    "constant_of",
]
