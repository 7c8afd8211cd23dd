"""The types of results that follow from an op's operands, though its declaration cannot infer them."""

from __future__ import annotations

from typing import NamedTuple

from irdl import ir
from irdl._op_classes.description import Description


class TiedOperands(NamedTuple):
    """An operand field with a result of the same type for each value, or for each that is a tensor."""

    field: str
    only_tensors: bool

    def result_types(self, operand_types: list[ir.Type]) -> list[ir.Type]:
        if not self.only_tensors:
            return operand_types
        tensors = (ir.RankedTensorType, ir.UnrankedTensorType)
        return [type for type in operand_types if isinstance(type, tensors)]


# A loop returns the last state of what it carries, and these other ops that of their destination.
_CARRIED = {
    "affine.for": "inits",
    "linalg.pack": "dest",
    "linalg.unpack": "dest",
    "scf.for": "init_args",
    "scf.forall": "outputs",
    "scf.parallel": "init_vals",
    "vector.multi_reduction": "acc",
}

# An op that writes into a tensor returns the new tensor. One that writes into a memref returns nothing.
_DESTINATIONS = {
    "bufferization.materialize_in_destination": "dest",
    "vector.scatter": "base",
    "vector.transfer_write": "base",
}


def tied_operands(description: Description) -> TiedOperands | None:
    name = description.name
    if name in _CARRIED:
        return TiedOperands(_CARRIED[name], only_tensors=False)
    if name in _DESTINATIONS:
        return TiedOperands(_DESTINATIONS[name], only_tensors=True)
    has_result_list = [field.multiplicity for field in description.lists["results"]] == ["variadic"]
    if name.startswith("linalg.") and has_result_list:
        destinations = description.lists["operands"][-1]
        return TiedOperands(destinations.name, only_tensors=True)
    return None
