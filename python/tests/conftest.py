import pytest

from irdl import ir


@pytest.fixture
def context():
    with ir.Context() as context, ir.Location.unknown():
        context.allow_unregistered_dialects = True
        yield context


@pytest.fixture
def module(context):
    return ir.Module.parse("""
        func.func @f(%a: i32) -> i32 {
          %one = arith.constant 1 : i32
          %sum = arith.addi %a, %one : i32
          return %sum : i32
        }
        func.func @g() { return }
    """)
