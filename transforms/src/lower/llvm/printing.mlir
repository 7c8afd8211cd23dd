// The functions that `vector.print` calls, in terms of C's library. They print what those of MLIR's runner library do.

llvm.func @putchar(i32) -> i32
llvm.func @gcvt(f64, i32, !llvm.ptr) -> !llvm.ptr

llvm.func weak @printNewline() {
  %newline = llvm.mlir.constant(10 : i32) : i32
  %0 = llvm.call @putchar(%newline) : (i32) -> i32
  llvm.return
}

llvm.func weak @printOpen() {
  %parenthesis = llvm.mlir.constant(40 : i32) : i32
  %space = llvm.mlir.constant(32 : i32) : i32
  %0 = llvm.call @putchar(%parenthesis) : (i32) -> i32
  %1 = llvm.call @putchar(%space) : (i32) -> i32
  llvm.return
}

llvm.func weak @printClose() {
  %space = llvm.mlir.constant(32 : i32) : i32
  %parenthesis = llvm.mlir.constant(41 : i32) : i32
  %0 = llvm.call @putchar(%space) : (i32) -> i32
  %1 = llvm.call @putchar(%parenthesis) : (i32) -> i32
  llvm.return
}

llvm.func weak @printComma() {
  %comma = llvm.mlir.constant(44 : i32) : i32
  %space = llvm.mlir.constant(32 : i32) : i32
  %0 = llvm.call @putchar(%comma) : (i32) -> i32
  %1 = llvm.call @putchar(%space) : (i32) -> i32
  llvm.return
}

llvm.func weak @printString(%text: !llvm.ptr) {
  %zero = llvm.mlir.constant(0 : i32) : i32
  llvm.br ^test(%text : !llvm.ptr)
^test(%at: !llvm.ptr):
  %byte = llvm.load %at : !llvm.ptr -> i8
  %character = llvm.zext %byte : i8 to i32
  %is_end = llvm.icmp "eq" %character, %zero : i32
  llvm.cond_br %is_end, ^done, ^print
^print:
  %0 = llvm.call @putchar(%character) : (i32) -> i32
  %next = llvm.getelementptr %at[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.br ^test(%next : !llvm.ptr)
^done:
  llvm.return
}

llvm.func weak @printU64(%number: i64) {
  %ten = llvm.mlir.constant(10 : i64) : i64
  %has_several_digits = llvm.icmp "uge" %number, %ten : i64
  llvm.cond_br %has_several_digits, ^leading, ^last
^leading:
  %tens = llvm.udiv %number, %ten : i64
  llvm.call @printU64(%tens) : (i64) -> ()
  llvm.br ^last
^last:
  %ones = llvm.urem %number, %ten : i64
  %digit = llvm.trunc %ones : i64 to i32
  %digit_zero = llvm.mlir.constant(48 : i32) : i32
  %character = llvm.add %digit, %digit_zero : i32
  %0 = llvm.call @putchar(%character) : (i32) -> i32
  llvm.return
}

llvm.func weak @printI64(%number: i64) {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %is_negative = llvm.icmp "slt" %number, %zero : i64
  llvm.cond_br %is_negative, ^sign, ^digits(%number : i64)
^sign:
  %minus = llvm.mlir.constant(45 : i32) : i32
  %0 = llvm.call @putchar(%minus) : (i32) -> i32
  %negated = llvm.sub %zero, %number : i64
  llvm.br ^digits(%negated : i64)
^digits(%magnitude: i64):
  llvm.call @printU64(%magnitude) : (i64) -> ()
  llvm.return
}

// `gcvt` formats as `%g` does, and is not variadic.
llvm.func weak @printF64(%number: f64) {
  %digits = llvm.mlir.constant(6 : i32) : i32
  %room = llvm.mlir.constant(32 : i64) : i64
  %text = llvm.alloca %room x i8 : (i64) -> !llvm.ptr
  %0 = llvm.call @gcvt(%number, %digits, %text) : (f64, i32, !llvm.ptr) -> !llvm.ptr
  llvm.call @printString(%text) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func weak @printF32(%number: f32) {
  %double = llvm.fpext %number : f32 to f64
  llvm.call @printF64(%double) : (f64) -> ()
  llvm.return
}
