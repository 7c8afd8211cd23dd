// Ops that no lowering here makes, but that mlir-opt's do.
llvm.func @printI64(i64)
llvm.func @printF32(f32)
llvm.func @printString(!llvm.ptr)
llvm.func @printNewline()
llvm.func @strlen(!llvm.ptr) -> i64
llvm.mlir.global private constant @text("hello\0A\00")
llvm.mlir.global internal @record() : !llvm.struct<(i8, ptr, array<2 x i32>)> {
  %zero = llvm.mlir.zero : !llvm.struct<(i8, ptr, array<2 x i32>)>
  %text = llvm.mlir.addressof @text : !llvm.ptr
  %five = llvm.mlir.constant(5 : i32) : i32
  %0 = llvm.insertvalue %text, %zero[1] : !llvm.struct<(i8, ptr, array<2 x i32>)>
  %1 = llvm.insertvalue %five, %0[2, 1] : !llvm.struct<(i8, ptr, array<2 x i32>)>
  llvm.return %1 : !llvm.struct<(i8, ptr, array<2 x i32>)>
}
llvm.func @show(%x: i32) {
  %wide = llvm.sext %x : i32 to i64
  llvm.call @printI64(%wide) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}
llvm.func @show_float(%x: f32) {
  llvm.call @printF32(%x) : (f32) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}
llvm.func @main() {
  %lanes = llvm.mlir.constant(dense<[2, -1, 5, -3]> : vector<4xi32>) : vector<4xi32>
  %mask = llvm.mlir.constant(dense<[true, false, true, true]> : vector<4xi1>) : vector<4xi1>
  %zero = llvm.mlir.constant(0 : i32) : i32
  %three = llvm.mlir.constant(3 : i32) : i32
  %sum = "llvm.intr.vector.reduce.add"(%lanes) : (vector<4xi32>) -> i32
  llvm.call @show(%sum) : (i32) -> ()
  %most = "llvm.intr.vector.reduce.umax"(%lanes) : (vector<4xi32>) -> i32
  llvm.call @show(%most) : (i32) -> ()
  %some = "llvm.intr.vp.reduce.add"(%zero, %lanes, %mask, %three) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  llvm.call @show(%some) : (i32) -> ()

  %carried = "llvm.intr.uadd.with.overflow"(%most, %three) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %wrapped = "llvm.intr.sadd.with.overflow"(%most, %three) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %carry = llvm.extractvalue %carried[1] : !llvm.struct<(i32, i1)>
  %wrap = llvm.extractvalue %wrapped[1] : !llvm.struct<(i32, i1)>
  %carry_word = llvm.zext %carry : i1 to i32
  %wrap_word = llvm.zext %wrap : i1 to i32
  llvm.call @show(%carry_word) : (i32) -> ()
  llvm.call @show(%wrap_word) : (i32) -> ()

  %two = llvm.mlir.constant(2.0 : f32) : f32
  %negated = llvm.sub %zero, %three : i32
  %eight = llvm.intr.powi(%two, %three) : (f32, i32) -> f32
  %eighth = llvm.intr.powi(%two, %negated) : (f32, i32) -> f32
  llvm.call @show_float(%eight) : (f32) -> ()
  llvm.call @show_float(%eighth) : (f32) -> ()
  llvm.switch %most : i32, ^end(%zero : i32) [3: ^end(%three : i32), -1: ^found]
^found:
  %found = llvm.mlir.constant(2 : i32) : i32
  llvm.br ^end(%found : i32)
^end(%case: i32):
  llvm.call @show(%case) : (i32) -> ()

  %record = llvm.mlir.addressof @record : !llvm.ptr
  %text_field = llvm.getelementptr %record[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, ptr, array<2 x i32>)>
  %number_field = llvm.getelementptr %record[0, 2, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, ptr, array<2 x i32>)>
  %text = llvm.load %text_field : !llvm.ptr -> !llvm.ptr
  %number = llvm.load %number_field : !llvm.ptr -> i32
  %length = llvm.call @strlen(%text) : (!llvm.ptr) -> i64
  %short = llvm.trunc %length : i64 to i32
  %eleven = llvm.add %number, %short : i32
  llvm.call @show(%eleven) : (i32) -> ()
  llvm.call @printString(%text) : (!llvm.ptr) -> ()
  llvm.return
}
