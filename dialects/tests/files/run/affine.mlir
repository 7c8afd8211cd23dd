// ARGS: --run

// Indices. Divisions round down.
func.func @main() {
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %negative = affine.apply affine_map<(i)[n] -> ((i - n * 2) floordiv 4 + 10 + (i - n) mod 5)>(%c3)[%c7]
  vector.print %negative : index
  %least = affine.min affine_map<(i)[n] -> (i + 5, n, 9)>(%c3)[%c7]
  vector.print %least : index
  %most = affine.max affine_map<(i)[n] -> (i + 5, n ceildiv 2)>(%c3)[%c7]
  vector.print %most : index
  %flat = affine.linearize_index [%c7, %c3, %c3] by (%c7, 4) : index
  vector.print %flat : index
  %i, %j, %k = affine.delinearize_index %flat into (9, 5, %c3) : index, index, index
  vector.print %i : index
  vector.print %j : index
  vector.print %k : index
  return
}

// -----

// Loops, conditions and memory.
memref.global "private" @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %grid = memref.get_global @grid : memref<3x4xi32>
  %pad = arith.constant -1 : i32
  %sum = affine.for %i = max affine_map<() -> (-1, 0)>() to min affine_map<()[n] -> (n, 9)>()[%c3] step 2 iter_args(%partial = %pad) -> i32 {
    %element = affine.load %grid[%i, 3 - %i] : memref<3x4xi32>
    %chosen = affine.if affine_set<(i) : (i - 1 >= 0)>(%i) -> i32 {
      affine.yield %element : i32
    } else {
      affine.store %partial, %grid[%i + 1, 0] : memref<3x4xi32>
      affine.yield %partial : i32
    }
    %next = arith.addi %partial, %chosen : i32
    affine.yield %next : i32
  }
  vector.print %sum : i32
  %total, %product = affine.parallel (%i, %j) = (0, 1) to (3, min(4, 9)) step (1, 2) reduce ("addi", "muli") -> (i32, i32) {
    %element = affine.load %grid[%i, %j] : memref<3x4xi32>
    affine.yield %element, %element : i32, i32
  }
  vector.print %total : i32
  vector.print %product : i32
  %pair = affine.vector_load %grid[2, 1] : memref<3x4xi32>, vector<2xi32>
  vector.print %pair : vector<2xi32>
  affine.vector_store %pair, %grid[0, 2] : memref<3x4xi32>, vector<2xi32>
  affine.prefetch %grid[0, 0], read, locality<3>, data : memref<3x4xi32>
  %all = vector.transfer_read %grid[%c0, %c0], %pad : memref<3x4xi32>, vector<3x4xi32>
  vector.print %all : vector<3x4xi32>
  return
}

// -----

// A transfer is done at once.
memref.global "private" @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %grid = memref.get_global @grid : memref<3x4xi32>
  %pad = arith.constant -1 : i32
  %near = memref.alloca() : memref<3xi32, 1>
  %tag = memref.alloca() : memref<1xi32>
  affine.dma_start %grid[1, 1], %near[0], %tag[0], %c3 : memref<3x4xi32>, memref<3xi32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %c3 : memref<1xi32>
  %moved = affine.vector_load %near[0] : memref<3xi32, 1>, vector<3xi32>
  vector.print %moved : vector<3xi32>
  return
}
