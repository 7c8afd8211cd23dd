// ARGS: --run

// Elements are padded as in compiled code, and the lanes of a vector have no bits between them.
memref.global "private" @bytes : memref<16xi8> = dense<[5, 1, 0, 9, 2, 0, 0, 9, 8, 9, 10, 11, 12, 13, 14, 15]>
func.func @main() -> (memref<2xi24>, vector<2x3xi8>, vector<4xi1>, memref<2xi8>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %bytes = memref.get_global @bytes : memref<16xi8>
  %odd = memref.view %bytes[%c0][] : memref<16xi8> to memref<2xi24>
  %matrix = memref.view %bytes[%c8][] : memref<16xi8> to memref<vector<2x3xi8>>
  %rows = memref.load %matrix[] : memref<vector<2x3xi8>>
  %mask = memref.view %bytes[%c0][] : memref<16xi8> to memref<vector<4xi1>>
  %bits = memref.load %mask[] : memref<vector<4xi1>>
  %pair = memref.alloc() : memref<2xi8>
  %cell = memref.view %pair[%c0][] : memref<2xi8> to memref<vector<4xi4>>
  %nibbles = arith.constant dense<[1, 2, 3, 4]> : vector<4xi4>
  memref.store %nibbles, %cell[] : memref<vector<4xi4>>
  return %odd, %rows, %bits, %pair : memref<2xi24>, vector<2x3xi8>, vector<4xi1>, memref<2xi8>
}

// -----

// Padded elements pass through globals, clones and loop nests.
memref.global "private" @odd : memref<3xi24> = dense<[1, -2, 3]>
func.func @main() -> memref<3xi24> {
  %odd = memref.get_global @odd : memref<3xi24>
  %copy = bufferization.clone %odd : memref<3xi24> to memref<3xi24>
  linalg.add ins(%odd, %copy : memref<3xi24>, memref<3xi24>) outs(%copy : memref<3xi24>)
  return %copy : memref<3xi24>
}

// -----

// Each kind of allocation keeps its alignment, and an untrue promise of one gives poison.
memref.global "private" @table : memref<8xi8> = dense<0> {alignment = 1024}
func.func @rest(%buffer: memref<8xi8>, %alignment: index) {
  %address = memref.extract_aligned_pointer_as_index %buffer : memref<8xi8> -> index
  %rest = arith.remui %address, %alignment : index
  vector.print %rest : index
  return
}
func.func @main() {
  %c1024 = arith.constant 1024 : index
  %small = memref.alloc() : memref<2xi8>
  %stack = memref.alloca() {alignment = 1024} : memref<8xi8>
  %table = memref.get_global @table : memref<8xi8>
  %grown = memref.realloc %small {alignment = 1024} : memref<2xi8> to memref<8xi8>
  call @rest(%stack, %c1024) : (memref<8xi8>, index) -> ()
  call @rest(%table, %c1024) : (memref<8xi8>, index) -> ()
  call @rest(%grown, %c1024) : (memref<8xi8>, index) -> ()
  %c4 = arith.constant 4 : index
  %shifted = memref.view %grown[%c4][] : memref<8xi8> to memref<4xi8>
  // expected-note @below {{the result of this op is undefined}}
  %promised = memref.assume_alignment %shifted, 8 : memref<4xi8>
  // expected-error @below {{uses poison}}
  memref.dealloc %promised : memref<4xi8>
  return
}

// -----

// The symbols of an allocation give its offset and its strides.
!padded = memref<2x3xi32, strided<[?, 1], offset: ?>>
func.func @main() -> (index, index) {
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %buffer = memref.alloca()[%c2, %c7] : !padded
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %buffer
    : !padded -> memref<i32>, index, index, index, index, index
  return %offset, %strides#0 : index, index
}

// -----

// A scope gives the stack back, and a loop does not.
func.func @main() {
  affine.for %i = 0 to 20 {
    memref.alloca_scope {
      %scoped = memref.alloca() : memref<65536xi64>
    }
  }
  affine.for %i = 0 to 20 {
    // expected-error @below {{overflows the stack: it needs 524288 bytes with 8388608 of 8388608 in use}}
    %piled = memref.alloca() : memref<65536xi64>
  }
  return
}

// -----

// A tensor and its buffer are the same memory, in both directions. The tensor outlasts the buffer.
func.func @main() -> (tensor<i32>, tensor<i32>, tensor<i32>) {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %tensor = tensor.splat %one : tensor<i32>
  %buffer = bufferization.to_buffer %tensor : tensor<i32> to memref<i32>
  %before = arith.addi %tensor, %tensor : tensor<i32>
  memref.store %two, %buffer[] : memref<i32>
  %heap = memref.alloc() : memref<i32>
  %shared = bufferization.to_tensor %heap restrict writable : memref<i32> to tensor<i32>
  %again = bufferization.to_buffer %shared : tensor<i32> to memref<i32>
  memref.store %one, %again[] : memref<i32>
  memref.dealloc %again : memref<i32>
  return %tensor, %before, %shared : tensor<i32>, tensor<i32>, tensor<i32>
}

// -----

// In a memref with gaps, the offsets of a gather count in memory.
memref.global "private" @grid : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
func.func @main() -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %grid = memref.get_global @grid : memref<2x3xi32>
  %left = memref.subview %grid[0, 0] [2, 2] [1, 1] : memref<2x3xi32> to memref<2x2xi32, strided<[3, 1]>>
  %at = arith.constant dense<[1, 3]> : vector<2xindex>
  %all = arith.constant dense<true> : vector<2xi1>
  %none = arith.constant dense<0> : vector<2xi32>
  %found = vector.gather %left[%c0, %c0] [%at], %all, %none
    : memref<2x2xi32, strided<[3, 1]>>, vector<2xindex>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  return %found : vector<2xi32>
}
