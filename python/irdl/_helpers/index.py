"""The enums of `index`."""

from irdl._helpers._common import Case

__all__ = ["IndexCmpPredicate"]


class IndexCmpPredicate(Case):
    EQ = 0
    NE = 1
    SLT = 2
    SLE = 3
    SGT = 4
    SGE = 5
    ULT = 6
    ULE = 7
    UGT = 8
    UGE = 9
