// The functions that lowered code may call. Each is copied into a module that needs it.

llvm.func @puts(!llvm.ptr) -> i32
llvm.func @fflush(!llvm.ptr) -> i32
llvm.func @abort()

// Stops the program with a message, unless a condition holds.
llvm.func internal @irdl.assert(%holds: i1, %message: !llvm.ptr) {
  llvm.cond_br %holds, ^done, ^failed
^done:
  llvm.return
^failed:
  %0 = llvm.call @puts(%message) : (!llvm.ptr) -> i32
  %all_streams = llvm.mlir.zero : !llvm.ptr
  %1 = llvm.call @fflush(%all_streams) : (!llvm.ptr) -> i32
  llvm.call @abort() : () -> ()
  llvm.unreachable
}

// Copies elements of `%bytes` bytes between two strided layouts of any rank.
llvm.func internal @irdl.copy(%bytes: i64, %rank: i64, %sizes: !llvm.ptr,
    %source: !llvm.ptr, %source_strides: !llvm.ptr, %target: !llvm.ptr, %target_strides: !llvm.ptr) {
  %zero = llvm.mlir.constant(0) : i64
  %one = llvm.mlir.constant(1) : i64
  %is_element = llvm.icmp "eq" %rank, %zero : i64
  llvm.cond_br %is_element, ^element, ^dimension
^element:
  "llvm.intr.memmove"(%target, %source, %bytes) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
^dimension:
  %size = llvm.load %sizes : !llvm.ptr -> i64
  %source_stride = llvm.load %source_strides : !llvm.ptr -> i64
  %target_stride = llvm.load %target_strides : !llvm.ptr -> i64
  %source_step = llvm.mul %source_stride, %bytes : i64
  %target_step = llvm.mul %target_stride, %bytes : i64
  %inner_rank = llvm.sub %rank, %one : i64
  %inner_sizes = llvm.getelementptr %sizes[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %inner_source_strides = llvm.getelementptr %source_strides[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %inner_target_strides = llvm.getelementptr %target_strides[1] : (!llvm.ptr) -> !llvm.ptr, i64
  llvm.br ^test(%size, %source, %target : i64, !llvm.ptr, !llvm.ptr)
^test(%left: i64, %from: !llvm.ptr, %to: !llvm.ptr):
  %goes_on = llvm.icmp "sgt" %left, %zero : i64
  llvm.cond_br %goes_on, ^slice, ^done
^slice:
  llvm.call @irdl.copy(%bytes, %inner_rank, %inner_sizes, %from, %inner_source_strides, %to, %inner_target_strides)
    : (i64, i64, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
  %fewer = llvm.sub %left, %one : i64
  %next_from = llvm.getelementptr %from[%source_step] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %next_to = llvm.getelementptr %to[%target_step] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.br ^test(%fewer, %next_from, %next_to : i64, !llvm.ptr, !llvm.ptr)
^done:
  llvm.return
}

// Fills in the sizes of a descriptor from a list of integers of `%bytes` bytes, and its strides for row-major order.
llvm.func internal @irdl.reshape(%rank: i64, %shape: !llvm.ptr, %bytes: i64, %sizes: !llvm.ptr) {
  %zero = llvm.mlir.constant(0) : i64
  %one = llvm.mlir.constant(1) : i64
  llvm.br ^test(%rank, %one : i64, i64)
^test(%left: i64, %stride: i64):
  %goes_on = llvm.icmp "sgt" %left, %zero : i64
  llvm.cond_br %goes_on, ^dimension, ^done
^dimension:
  %index = llvm.sub %left, %one : i64
  %distance = llvm.mul %index, %bytes : i64
  %given = llvm.getelementptr %shape[%distance] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %size_address = llvm.getelementptr %sizes[%index] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %stride_address = llvm.getelementptr %size_address[%rank] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  llvm.store %zero, %size_address : i64, !llvm.ptr
  "llvm.intr.memmove"(%size_address, %given, %bytes) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.store %stride, %stride_address : i64, !llvm.ptr
  %size = llvm.load %size_address : !llvm.ptr -> i64
  %outer_stride = llvm.mul %stride, %size : i64
  llvm.br ^test(%index, %outer_stride : i64, i64)
^done:
  llvm.return
}
