import _thread
import threading

import numpy as np
import pytest

from irdl import ir
from irdl.interpreter import run
from irdl.passmanager import PassManager

pytestmark = pytest.mark.usefixtures("context")

MATMUL = """
    func.func @f(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
      %0 = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>)
        -> tensor<?x?xf32>
      return %0 : tensor<?x?xf32>
    }
"""
COPY = """
    func.func @f(%from: memref<?xi32>, %to: memref<?xi32>) {
      memref.copy %from, %to : memref<?xi32> to memref<?xi32>
      return
    }
"""


def function(text):
    return ir.Module.parse(text).body.operations[0]


def identity(type):
    return function(f"func.func @f(%a: {type}) -> {type} {{ return %a : {type} }}")


def test_tensors_are_values_and_become_buffers():
    a, b = np.arange(6, dtype="f").reshape(2, 3), np.arange(12, dtype="f").reshape(4, 3).T
    c, module = np.ones((2, 4), "f"), ir.Module.parse(MATMUL)
    np.testing.assert_array_equal(run(module.body.operations[0], a, b, c), a @ b + 1)
    assert (c == 1).all()
    PassManager.parse("builtin.module(one-shot-bufferize{bufferize-function-boundaries})").run(module)
    run(module.body.operations[0], a, b, c)
    np.testing.assert_array_equal(c, a @ b + 1)


@pytest.mark.parametrize(
    "type, value, dtype",
    [
        ("i1", True, "?"),
        ("ui8", 200, "B"),
        ("index", -3, "q"),
        ("f16", 1, "e"),
        ("f64", 0.1, "d"),
        ("complex<f32>", 1 + 2j, "F"),
        ("vector<2xi16>", [1, -2], "h"),
        ("tensor<*xf32>", [[1.5], [2]], "f"),
        ("tensor<0xi8>", [], "b"),
        ("memref<2xi32, strided<[3], offset: 1>>", np.array([1, 2], ">i"), "i"),
        ("memref<?x?xi32, strided<[1, ?]>>", [[1, 2], [3, 4]], "i"),
        ("!stencil.field<[-1,1]xf64>", [1, 2], "d"),
    ],
)
def test_types(type, value, dtype):
    result = run(identity(type), value)
    assert result.dtype == dtype and result.shape == np.shape(value) and np.array_equal(result, value)


def test_several_results_and_output(capsys):
    text = "func.func @f(%a: i32) -> (i32, i32) { vector.print %a : i32\n return %a, %a : i32, i32 }"
    assert run(function(text), 7) == (7, 7)
    assert capsys.readouterr().out == "7\n"


def test_a_strided_array_is_updated():
    whole = np.zeros(4, "i")
    assert run(function(COPY), [1, 2], whole[::-2]) is None
    assert whole.tolist() == [0, 2, 0, 1]


def test_a_write_that_cannot_be_handed_back():
    whole = np.arange(3, dtype="i")
    with pytest.raises(ValueError, match="overlaps another"):
        run(function(COPY), whole[:2], whole[1:])
    with pytest.raises(ValueError, match="not a writable array"):
        run(function(COPY), [1], [2])
    assert whole.tolist() == [0, 1, 2]


def test_wrong_arguments():
    with pytest.raises(TypeError, match="takes 1 arguments"):
        run(identity("i32"))
    with pytest.raises(TypeError, match="must hold float32, but holds float64"):
        run(identity("tensor<2xf32>"), np.zeros(2))
    with pytest.raises(TypeError, match="must hold int32"):
        run(identity("i32"), 1.5)
    with pytest.raises(ir.MLIRError, match=r"cannot hold f32 in the shape \[3\]"):
        run(identity("tensor<2xf32>"), [1, 2, 3])
    with pytest.raises(ValueError, match="bf16"):
        run(identity("bf16"), 1)
    with pytest.raises(ValueError, match="not a function"):
        run(ir.Module.create().operation)


@pytest.mark.parametrize(
    "body, message",
    [
        ("memref.dealloc %new : memref<i8>\n memref.copy %new, %a : memref<i8> to memref<i8>", "was freed"),
        ("memref.dealloc %a : memref<i8>", "belongs to the caller"),
        ("", "never freed"),
        ("memref.copy %new, %a : memref<i8> to memref<i8>\n memref.dealloc %new : memref<i8>", "uninit"),
    ],
)
def test_memory_errors(body, message):
    text = f"func.func @f(%a: memref<i8>) {{ %new = memref.alloc() : memref<i8>\n {body}\n return }}"
    with pytest.raises(ir.MLIRError, match=message):
        run(function(text), np.zeros((), "b"), check_leaks=True)


def test_other_threads_go_on_until_the_limit_is_met(context):
    endless, seen = function("func.func @f() { cf.br ^again\n ^again: cf.br ^again }"), threading.Event()

    def run_until_seen():
        for _ in range(1000):
            with pytest.raises(ir.MLIRError, match="more than 100000 steps"):
                run(endless, max_steps=100_000)
            if seen.is_set():
                return

    thread = threading.Thread(target=run_until_seen)
    thread.start()
    while thread.is_alive() and not seen.is_set():
        try:
            context.allow_unregistered_dialects = True
        except RuntimeError:
            seen.set()
    thread.join()
    assert seen.is_set()


def test_ctrl_c_ends_a_run(context):
    endless = function("func.func @f() { cf.br ^again\n ^again: cf.br ^again }")

    def interrupt_once_it_runs():
        try:
            while True:
                context.allow_unregistered_dialects = True
        except RuntimeError:
            _thread.interrupt_main()

    thread = threading.Thread(target=interrupt_once_it_runs)
    with pytest.raises(KeyboardInterrupt):
        thread.start()
        run(endless)
    thread.join()
    assert run(identity("i32"), 7) == 7


def test_multithreading_changes_no_result(context):
    text = "".join(MATMUL.replace("@f", f"@f{number}") for number in range(1000))
    printed = []
    for enable in (True, False):
        context.enable_multithreading(enable)
        module = ir.Module.parse(text)
        PassManager.parse("builtin.module(func.func(cse))").run(module)
        printed.append(str(module))
    assert printed[0] == printed[1]
