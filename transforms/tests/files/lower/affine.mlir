// ARGS: --lower-affine --check-passes

func.func @memory(%from: memref<8xf32>, %to: memref<8xf32>, %tag: memref<1xi32>) {
  %c2 = arith.constant 2 : index
  affine.for %i = 0 to 2 {
    affine.prefetch %from[%i + 1], read, locality<3>, data : memref<8xf32>
    affine.if affine_set<(i) : (i - 1 == 0, i >= 0)>(%i) {
      %pair = affine.vector_load %from[%i * 2] : memref<8xf32>, vector<2xf32>
      affine.vector_store %pair, %to[%i] : memref<8xf32>, vector<2xf32>
    }
    affine.dma_start %from[%i], %to[%i + 4], %tag[0], %c2 : memref<8xf32>, memref<8xf32>, memref<1xi32>
    affine.dma_wait %tag[0], %c2 : memref<1xi32>
  }
  return
}

func.func @reductions(%all: memref<8xf32>, %n: index) -> (f32, f32) {
  %r:2 = affine.parallel (%i) = (max(0, symbol(%n))) to (8) step (2) reduce ("addf", "minimumf") -> (f32, f32) {
    %x = affine.load %all[%i] : memref<8xf32>
    affine.yield %x, %x : f32, f32
  }
  return %r#0, %r#1 : f32, f32
}

// -----

func.func @rows_with_gaps(%from: memref<8xf32, strided<[2]>>) -> vector<2xf32> {
  // expected-error @below {{'affine.vector_load' op is illegal after the conversion}}
  %pair = affine.vector_load %from[0] : memref<8xf32, strided<[2]>>, vector<2xf32>
  return %pair : vector<2xf32>
}
