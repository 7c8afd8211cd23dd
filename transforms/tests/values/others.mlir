// A negative case of a switch is taken.
// PASSES: --verify-roundtrip; --canonicalize
// GIVES: 1
func.func @main() -> i32 {
  %key = arith.constant -3 : i8
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  cf.switch %key : i8, [default: ^end(%two : i32), -3: ^end(%one : i32)]
^end(%taken: i32):
  return %taken : i32
}

// -----
// A decimal literal is rounded once, to its own type, and not through `f64`.
// PASSES: --verify-roundtrip; --cse; --canonicalize
// GIVES: 1065353217
func.func @main() -> i32 {
  %just_above_a_tie = arith.constant 1.00000005960464477539062500000001 : f32
  %bits = arith.bitcast %just_above_a_tie : f32 to i32
  return %bits : i32
}

// -----
// A payload of one op that yields an argument has no short form.
// PASSES: --verify-roundtrip
// GIVES: ( 3, 4 )
func.func @main() -> tensor<2xi8> {
  %t = arith.constant dense<[3, 4]> : tensor<2xi8>
  %same = linalg.map ins(%t, %t : tensor<2xi8>, tensor<2xi8>) outs(%t : tensor<2xi8>) (%x: i8, %y: i8, %old: i8) {
    %unused = arith.addi %x, %y : i8
    linalg.yield %x : i8
  }
  return %same : tensor<2xi8>
}

// -----
// A stencil computes more points than its store names, and must not write the others.
// PASSES: --shape-inference; --stencil-storage-materialization; --convert-stencil-to-ll-mlir
// PASSES: --shape-inference; --stencil-inlining; --stencil-bufferize; --convert-stencil-to-ll-mlir
// GIVES: ( 2, 4, 9, 9 ) ( 4, 6, 9, 9 )
memref.global @input : memref<4xi32> = dense<[1, 2, 3, 4]>
memref.global @first : memref<4xi32> = dense<9>
memref.global @second : memref<4xi32> = dense<9>
func.func @main() -> (memref<4xi32>, memref<4xi32>) {
  %input = memref.get_global @input : memref<4xi32>
  %first = memref.get_global @first : memref<4xi32>
  %second = memref.get_global @second : memref<4xi32>
  %from = stencil.external_load %input : memref<4xi32> -> !stencil.field<[0,4]xi32>
  %to_first = stencil.external_load %first : memref<4xi32> -> !stencil.field<[0,4]xi32>
  %to_second = stencil.external_load %second : memref<4xi32> -> !stencil.field<[0,4]xi32>
  %loaded = stencil.load %from : !stencil.field<[0,4]xi32> -> !stencil.temp<[0,3]xi32>
  %doubled = stencil.apply(%x = %loaded : !stencil.temp<[0,3]xi32>) -> (!stencil.temp<[0,3]xi32>) {
    %here = stencil.access %x[0] : !stencil.temp<[0,3]xi32>
    %sum = arith.addi %here, %here : i32
    stencil.return %sum : i32
  }
  %shifted = stencil.apply(%x = %doubled : !stencil.temp<[0,3]xi32>) -> (!stencil.temp<[0,2]xi32>) {
    %next = stencil.access %x[1] : !stencil.temp<[0,3]xi32>
    stencil.return %next : i32
  }
  stencil.store %doubled to %to_first(<[0], [2]>) : !stencil.temp<[0,3]xi32> to !stencil.field<[0,4]xi32>
  stencil.store %shifted to %to_second(<[0], [2]>) : !stencil.temp<[0,2]xi32> to !stencil.field<[0,4]xi32>
  return %first, %second : memref<4xi32>, memref<4xi32>
}

// -----
// A stencil is stored into the field that it reads.
// PASSES: --shape-inference; --stencil-bufferize; --convert-stencil-to-ll-mlir
// GIVES: ( 1, 1, 2, 3 )
memref.global @cells : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func @main() -> memref<4xi32> {
  %cells = memref.get_global @cells : memref<4xi32>
  %field = stencil.external_load %cells : memref<4xi32> -> !stencil.field<[0,4]xi32>
  %loaded = stencil.load %field : !stencil.field<[0,4]xi32> -> !stencil.temp<[0,3]xi32>
  %shifted = stencil.apply(%x = %loaded : !stencil.temp<[0,3]xi32>) -> (!stencil.temp<[1,4]xi32>) {
    %previous = stencil.access %x[-1] : !stencil.temp<[0,3]xi32>
    stencil.return %previous : i32
  }
  stencil.store %shifted to %field(<[1], [4]>) : !stencil.temp<[1,4]xi32> to !stencil.field<[0,4]xi32>
  return %cells : memref<4xi32>
}
