func.func @indices(%a: index, %b: index) {
  %sum = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%a)[%b] {marked}
  %lowest = affine.apply affine_map<(d0) -> (d0 - 9223372036854775807 - 1)>(%a)
  %least = affine.min affine_map<()[s0] -> (s0, 4)>(%a)
  %most = affine.max affine_map<(d0) -> (d0, 0)>(%a)
  %split:3 = affine.delinearize_index %a into (%b, 3) : index, index, index
  %joined = affine.linearize_index [%a, %b] by (3) : index
  %inside = affine.linearize_index disjoint [%a, %b] by (%b, 3) : index
  return
}

func.func @control(%a: index, %b: index, %x: f32) {
  affine.for %i = -4 to %a {
    %last = affine.for %j = max affine_map<(d0)[s0] -> (d0, s0)>(%i)[%b] to affine_map<(d0) -> (d0 + 8)>(%i) step 2
        iter_args(%partial = %x) -> f32 {
      affine.yield %partial : f32
    } {marked}
    affine.if affine_set<(d0) : (d0 == 0)>(%i) {
    }
    %either = affine.if affine_set<(d0)[s0] : (d0 >= s0)>(%i)[%b] -> f32 {
      affine.yield %x : f32
    } else {
      affine.yield %x : f32
    }
  }
  %sum = affine.parallel (%i, %j) = (max(0, %a), %a) to (min(%a + 1, 4), symbol(%b)) step (1, 2) reduce ("addf") -> f32 {
    affine.yield %x : f32
  }
  affine.parallel () = () to () {
  }
  return
}

func.func @memory(%a: index, %b: index, %m: memref<?x?xf32>, %tag: memref<1xi32>) {
  %x = affine.load %m[symbol(%b) + %a, %a floordiv 2] {marked} : memref<?x?xf32>
  affine.store %x, %m[0, %a] : memref<?x?xf32>
  %v = affine.vector_load %m[%a, 0] : memref<?x?xf32>, vector<4xf32>
  affine.vector_store %v, %m[%b, 0] : memref<?x?xf32>, vector<4xf32>
  affine.prefetch %m[%a, 0], write, locality<3>, data : memref<?x?xf32>
  affine.dma_start %m[%a, 0], %m[0, symbol(%b)], %tag[0], %a, %b, %b : memref<?x?xf32>, memref<?x?xf32>, memref<1xi32>
  affine.dma_wait %tag[0], %a {marked} : memref<1xi32>
  return
}

// Values that are computed inside a loop can still be symbols and dimensions.
func.func @roles(%n: index, %m: memref<?xf32>) {
  affine.for %i = 0 to 4 {
    %zero = arith.constant 0 : index
    %twice = arith.addi %n, %n : index
    %scratch = memref.alloc(%twice) : memref<?xf32>
    %size = memref.dim %scratch, %zero : memref<?xf32>
    %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    %x = affine.load %m[%next + symbol(%size) + symbol(%twice)] : memref<?xf32>
  }
  return
}
