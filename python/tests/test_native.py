import _thread
import ctypes
import threading

import numpy as np
import pytest

from irdl import interpreter, ir, runtime
from irdl.execution_engine import ExecutionEngine
from irdl.passmanager import PassManager

pytestmark = pytest.mark.usefixtures("context")

DOUBLE = """
    func.func @f(%all: memref<?x?xf32 LAYOUT>) -> index {
      linalg.add ins(%all, %all : memref<?x?xf32 LAYOUT>, memref<?x?xf32 LAYOUT>)
        outs(%all : memref<?x?xf32 LAYOUT>)
      %address = memref.extract_aligned_pointer_as_index %all : memref<?x?xf32 LAYOUT> -> index
      return %address : index
    }
"""


def function(text):
    return ir.Module.parse(text).body.operations[0]


def engine(text):
    module = ir.Module.parse(text)
    PassManager.parse("builtin.module(lower-to-llvm)").run(module.operation)
    return ExecutionEngine(module)


def test_tensors_give_the_interpreters_bits_and_stay_as_they_were():
    matmul = function("""
        func.func @f(%a: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
          %0 = linalg.matmul ins(%a, %a : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>)
            -> tensor<?x?xf32>
          return %0 : tensor<?x?xf32>
        }
    """)
    a = np.random.default_rng(0).random((19, 19), np.float32)
    c = np.ones((19, 19), np.float32)
    assert np.array_equal(interpreter.run(matmul, a.T, c, native=True), interpreter.run(matmul, a.T, c))
    assert (c == 1).all()


def test_a_memref_is_the_array_itself_if_the_layout_allows():
    array = np.ones((4, 6), np.float32)
    dense = interpreter.compile(function(DOUBLE.replace(" LAYOUT", "")))
    strided = interpreter.compile(function(DOUBLE.replace(" LAYOUT", ", strided<[?, ?], offset: ?>")))
    assert dense(array) == array.ctypes.data
    assert strided(array[::-1, ::2]) == array[-1].ctypes.data
    assert dense(array[:, :3]) != array.ctypes.data
    assert array[0].tolist() == [8, 4, 8, 2, 4, 2]
    array.flags.writeable = False
    with pytest.raises(ValueError, match="not a writable array"):
        dense(array)
    with pytest.raises(ValueError, match=r"has the shape \[3\]"):
        dense(np.ones(3, np.float32))


def test_numbers_and_vectors_are_passed_both_ways(capsys):
    same = function("""
        func.func @f(%v: vector<2x3xi16>, %z: complex<f32>, %h: f16, %b: i1)
            -> (vector<2x3xi16>, complex<f32>, f16, i1) {
          vector.print %h : f16
          return %v, %z, %h, %b : vector<2x3xi16>, complex<f32>, f16, i1
        }
    """)
    vector, *numbers = interpreter.run(same, [[1, 2, 3], [4, 5, -6]], 1 + 2j, 0.5, True, native=True)
    assert (vector.tolist(), numbers) == ([[1, 2, 3], [4, 5, -6]], [1 + 2j, 0.5, True])
    assert capsys.readouterr().out == "0.5\n"


def test_a_crash_raises_and_the_function_runs_again():
    load = interpreter.compile(
        function("""
        func.func @f(%all: memref<?xi64>, %at: index) -> i64 {
          %0 = memref.load %all[%at] : memref<?xi64>
          return %0 : i64
        }
    """)
    )
    with pytest.raises(ir.MLIRError, match="has crashed"):
        load([7], 1 << 55)
    assert load([7], 0) == 7


def test_an_endless_run_can_be_interrupted():
    endless = interpreter.compile(function("func.func @f() { cf.br ^again ^again: cf.br ^again }"))
    threading.Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        endless()


def test_the_engine_calls_back_and_returns_a_memref():
    compiled = engine("""
        func.func private @seen(memref<*xf32>, i32) attributes {llvm.emit_c_interface}
        func.func @copy(%all: memref<?xf32>) -> memref<?xf32> attributes {llvm.emit_c_interface} {
          %seven = arith.constant 7 : i32
          %unranked = memref.cast %all : memref<?xf32> to memref<*xf32>
          call @seen(%unranked, %seven) : (memref<*xf32>, i32) -> ()
          %copy = bufferization.clone %all : memref<?xf32> to memref<?xf32>
          return %copy : memref<?xf32>
        }
    """)
    seen = []

    @ctypes.CFUNCTYPE(None, ctypes.POINTER(runtime.UnrankedMemRefDescriptor), ctypes.c_int)
    def callback(memref, number):
        seen.append((runtime.unranked_memref_to_numpy(memref, np.float32).tolist(), number))

    given = ctypes.pointer(
        ctypes.pointer(runtime.get_ranked_memref_descriptor(np.arange(3, dtype=np.float32)))
    )
    result = ctypes.pointer(ctypes.pointer(runtime.make_nd_memref_descriptor(1, ctypes.c_float)()))
    with pytest.raises(ir.MLIRError, match="needs @_mlir_ciface_seen"):
        compiled.invoke("copy", result, given)
    compiled.register_runtime("seen", callback)
    compiled.invoke("copy", result, given)
    assert seen == [([0, 1, 2], 7)]
    assert runtime.ranked_memref_to_numpy(result[0]).tolist() == [0, 1, 2]
    with pytest.raises(RuntimeError, match="Unknown function other"):
        compiled.invoke("other")


def test_the_engine_takes_only_the_llvm_dialect():
    with pytest.raises(RuntimeError, match="--lower-to-llvm"):
        ExecutionEngine(ir.Module.parse("func.func @f() { return }"))


@pytest.mark.parametrize("dtype", [np.float16, np.complex64, np.int8, np.bool_])
def test_descriptors_show_the_same_memory(dtype):
    for array in [np.ones((2, 4), dtype)[:, ::2], np.ones((), dtype)]:
        shown = runtime.ranked_memref_to_numpy(ctypes.pointer(runtime.get_ranked_memref_descriptor(array)))
        assert shown.dtype == dtype and np.array_equal(shown, array) and np.shares_memory(shown, array)
