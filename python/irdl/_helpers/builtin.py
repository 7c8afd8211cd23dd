"""Modules."""

from __future__ import annotations

from typing import Any

from irdl import ir
from irdl._helpers._common import dialect
from irdl._op_classes import CustomConstructor
from irdl.extras.meta import region_op

__all__ = ["module"]


class ModuleView(CustomConstructor):
    """The region gets a block."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        self._construct(*arguments, **keywords)
        self.regions[0].blocks.append()

    @property
    def body(self) -> ir.Block:
        return self.regions[0].blocks[0]


@region_op
def module(
    *,
    sym_name: Any = None,
    sym_visibility: Any = None,
    attrs: dict[str, ir.Attribute] | None = None,
    loc: ir.Location | None = None,
    ip: Any = None,
) -> Any:
    """A decorator for the function that fills a new module."""
    op = dialect("builtin").ModuleOp(sym_name=sym_name, sym_visibility=sym_visibility, loc=loc, ip=ip)
    for name, attribute in (attrs or {}).items():
        op.attributes[name] = attribute
    return op


VIEWS = {"builtin.module": ModuleView}
