"""Contexts, ops, types and attributes, with the API of `mlir.ir`."""

from irdl._errors import MLIRError as MLIRError
from irdl.ir.affine import *
from irdl.ir.attributes import *
from irdl.ir.blocks import *
from irdl.ir.context import *
from irdl.ir.dense import *
from irdl.ir.lists import *
from irdl.ir.operations import *
from irdl.ir.symbols import *
from irdl.ir.types import *
from irdl.ir.values import *
