"""Writing an op as text, as HTML or as bytecode."""

from __future__ import annotations

import re
import sys
from typing import IO, Any

from irdl.ir._base import Handle
from irdl.ir._highlight import highlighted
from irdl.ir.values import AsmState


class PrintableOp(Handle):
    __slots__ = ()

    def get_asm(
        self,
        binary: bool = False,
        large_elements_limit: int | None = None,
        large_resource_limit: int | None = None,
        enable_debug_info: bool = False,
        pretty_debug_info: bool = False,
        print_generic_op_form: bool = False,
        use_local_scope: bool = False,
        use_name_loc_as_prefix: bool = False,
        assume_verified: bool = False,
        skip_regions: bool = False,
    ) -> Any:
        """The op's text, in generic form if it does not verify, even with `assume_verified`."""
        flags = {
            "generic": bool(print_generic_op_form),
            "debug_info": bool(enable_debug_info),
            "pretty_debug_info": bool(enable_debug_info and pretty_debug_info),
            "local_scope": bool(use_local_scope),
            "names_from_locations": bool(use_name_loc_as_prefix),
            "elements_limit": large_elements_limit,
            "resources_limit": large_resource_limit,
        }
        text = self._owner.store.op_text(self._id, flags)
        if skip_regions:
            # All lines of a region are indented, but for the labels of its blocks.
            text = re.sub(r"\{\n(?:[ ^].*\n)*\}", "{...}", text)
        if self._owner.store.op_block(self._id) is not None or use_local_scope:
            text = text.removesuffix("\n")
        return text.encode() if binary else text

    def _repr_html_(self) -> str:
        """What a notebook shows. Large constants are left out."""
        return highlighted(self.get_asm(large_elements_limit=64, large_resource_limit=256))

    def print(
        self, *options: Any, file: IO[Any] | None = None, binary: bool = False, **keywords: Any
    ) -> None:
        """Writes what `get_asm` returns, by default to standard output. Takes its options or an AsmState."""
        state = keywords.pop("state", None)
        if options and isinstance(options[0], AsmState):
            state, options = options[0], options[1:]
        if state is not None:
            keywords["use_local_scope"] = state._use_local_scope
        if options and hasattr(options[0], "write"):
            file, options = options[0], options[1:]
            if options:
                binary, options = options[0], options[1:]
        if file is None:
            file = sys.stdout.buffer if binary else sys.stdout
        file.write(self.get_asm(binary, *options, **keywords))

    def write_bytecode(self, file: IO[bytes], desired_version: int | None = None) -> None:
        """Verifies the op and writes it as MLIR bytecode, by default in the newest version."""
        file.write(self._owner.store.op_bytecode(self._id, desired_version))

    def __str__(self) -> str:
        return str(self.get_asm())
