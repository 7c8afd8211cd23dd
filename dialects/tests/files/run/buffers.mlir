// ARGS: --run --run-leaks

func.func private @printMemrefI32(memref<*xi32>)

memref.global constant @table : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>

// Views share their buffer.
func.func @main() -> (memref<4x3xi32, strided<[1, 4]>>, memref<3xi32, strided<[4], offset: 1>>, memref<2x2x3xi32>) {
  %table = memref.get_global @table : memref<3x4xi32>
  %part = memref.subview %table[1, 0] [2, 2] [1, 3] : memref<3x4xi32> to memref<2x2xi32, strided<[4, 3], offset: 4>>
  %unranked = memref.cast %part : memref<2x2xi32, strided<[4, 3], offset: 4>> to memref<*xi32>
  call @printMemrefI32(%unranked) : (memref<*xi32>) -> ()
  %copy = bufferization.clone %table : memref<3x4xi32> to memref<3x4xi32>
  %turned = memref.transpose %copy (i, j) -> (j, i) : memref<3x4xi32> to memref<4x3xi32, strided<[1, 4]>>
  %column = memref.subview %copy[0, 1] [3, 1] [1, 1] : memref<3x4xi32> to memref<3xi32, strided<[4], offset: 1>>
  %c2 = arith.constant 2 : index
  %hundred = arith.constant 100 : i32
  %old = memref.atomic_rmw addi %hundred, %column[%c2] : (i32, memref<3xi32, strided<[4], offset: 1>>) -> i32
  %flat = memref.collapse_shape %copy [[0, 1]] : memref<3x4xi32> into memref<12xi32>
  %cube = memref.expand_shape %flat [[0, 1, 2]] output_shape [2, 2, 3] : memref<12xi32> into memref<2x2x3xi32>
  return %turned, %column, %cube
    : memref<4x3xi32, strided<[1, 4]>>, memref<3xi32, strided<[4], offset: 1>>, memref<2x2x3xi32>
}

// -----

// An arena is bytes.
func.func @main() -> (memref<2xi16>, vector<2xf32>, memref<2xi16>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %arena = memref.alloc() : memref<16xi8>
  %word = memref.view %arena[%c4][] : memref<16xi8> to memref<i32>
  %bits = arith.constant 0x00020001 : i32
  memref.store %bits, %word[] : memref<i32>
  %halves = memref.view %arena[%c4][] : memref<16xi8> to memref<2xi16>
  %vectors = memref.alloca() : memref<1xvector<2xf32>>
  %pair = arith.constant dense<[0.5, 1.5]> : vector<2xf32>
  memref.store %pair, %vectors[%c0] : memref<1xvector<2xf32>>
  %loaded = memref.load %vectors[%c0] : memref<1xvector<2xf32>>
  %cell = memref.alloca() : memref<memref<2xi16>>
  memref.store %halves, %cell[] : memref<memref<2xi16>>
  %stored = memref.load %cell[] : memref<memref<2xi16>>
  return %halves, %loaded, %stored : memref<2xi16>, vector<2xf32>, memref<2xi16>
}

// -----

// A buffer is freed once, and not at all if it is retained.
func.func @main() -> i1 {
  %yes = arith.constant true
  %a = memref.alloc() : memref<2xf32>
  %b = memref.alloc() : memref<2xf32>
  %owned = bufferization.dealloc (%a, %a, %b : memref<2xf32>, memref<2xf32>, memref<2xf32>) if (%yes, %yes, %yes)
    retain (%b : memref<2xf32>)
  %grown = memref.realloc %b : memref<2xf32> to memref<4xf32>
  memref.dealloc %grown : memref<4xf32>
  return %owned : i1
}

// -----

// A cast that keeps the elements' width shows the same memory, in the same layout. Any other converts a copy.
memref.global "private" @numbers : memref<4xi32> = dense<[1, 1065353216, 3, -4]>

func.func @main() -> (f32, i32, memref<2xi64, strided<[2], offset: 1>>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %all = memref.get_global @numbers : memref<4xi32>
  %odd = memref.subview %all[1] [2] [2] : memref<4xi32> to memref<2xi32, strided<[2], offset: 1>>
  %indices = arith.index_cast %odd : memref<2xi32, strided<[2], offset: 1>> to memref<2xindex, strided<[2], offset: 1>>
  %floats = arith.bitcast %odd : memref<2xi32, strided<[2], offset: 1>> to memref<2xf32, strided<[2], offset: 1>>
  %one = memref.load %floats[%c0] : memref<2xf32, strided<[2], offset: 1>>
  %two = arith.addf %one, %one : f32
  memref.store %two, %floats[%c0] : memref<2xf32, strided<[2], offset: 1>>
  %bits = memref.load %all[%c1] : memref<4xi32>
  %wide = arith.index_cast %indices : memref<2xindex, strided<[2], offset: 1>> to memref<2xi64, strided<[2], offset: 1>>
  return %one, %bits, %wide : f32, i32, memref<2xi64, strided<[2], offset: 1>>
}

// -----

// Dynamic strides and offsets are chosen so that each element has a place of its own.
!columns = memref<2x3xi32, strided<[1, ?]>>
!backwards = memref<2x3xi32, strided<[?, -1], offset: ?>>
func.func @main() -> (!columns, !backwards) {
  %tensor = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %columns = bufferization.to_buffer %tensor : tensor<2x3xi32> to !columns
  %backwards = bufferization.to_buffer %tensor : tensor<2x3xi32> to !backwards
  return %columns, %backwards : !columns, !backwards
}
