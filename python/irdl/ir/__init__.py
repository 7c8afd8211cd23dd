"""Contexts, ops, types and attributes, with the API of `mlir.ir`."""

from irdl._errors import MLIRError as MLIRError
from irdl.ir._builders import register_builtin_builders as _register_builtin_builders
from irdl.ir.affine import *
from irdl.ir.affine_maps import *
from irdl.ir.attributes import *
from irdl.ir.blocks import *
from irdl.ir.casters import *
from irdl.ir.context import *
from irdl.ir.dense import *
from irdl.ir.diagnostics import *
from irdl.ir.interfaces import *
from irdl.ir.lists import *
from irdl.ir.locations import *
from irdl.ir.module import *
from irdl.ir.operations import *
from irdl.ir.shaped import *
from irdl.ir.symbols import *
from irdl.ir.types import *
from irdl.ir.values import *

_register_builtin_builders()
