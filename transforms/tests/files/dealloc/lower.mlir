// ARGS: --expand-realloc --convert-bufferization-to-memref --canonicalize --cse

func.func @one(%a: memref<i32>, %kept: memref<i32>, %c: i1) -> i1 {
  %owned = bufferization.dealloc (%a : memref<i32>) if (%c) retain (%kept : memref<i32>)
  return %owned : i1
}

func.func @several(%a: memref<i32>, %b: memref<i32>, %kept: memref<i32>, %c: i1, %d: i1) -> i1 {
  %owned = bufferization.dealloc (%a, %b : memref<i32>, memref<i32>) if (%c, %d) retain (%kept : memref<i32>)
  return %owned : i1
}

// The helper takes another name.
func.func private @dealloc_helper()

// -----

!spaced = memref<?xi32, strided<[2], offset: 3>>

func.func @clones(%spaced: !spaced, %unranked: memref<*xi32>) -> (!spaced, memref<*xi32>) {
  %0 = bufferization.clone %spaced : !spaced to !spaced
  %1 = bufferization.clone %unranked : memref<*xi32> to memref<*xi32>
  return %0, %1 : !spaced, memref<*xi32>
}

func.func @realloc(%old: memref<?xi32>, %size: index) -> memref<?xi32> {
  %new = memref.realloc %old(%size) {alignment = 16} : memref<?xi32> to memref<?xi32>
  return %new : memref<?xi32>
}

// -----

!tiled = memref<4xi32, affine_map<(i) -> (i floordiv 2 + (i mod 2) * 2)>>

func.func @tiled(%buffer: !tiled) -> !tiled {
  // expected-error @below {{no new buffer has the layout}}
  %0 = bufferization.clone %buffer : !tiled to !tiled
  return %0 : !tiled
}
