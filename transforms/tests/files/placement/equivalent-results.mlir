// ARGS: --drop-equivalent-buffer-results

func.func private @callee(%c: i1, %a: memref<2xf32>, %b: memref<2xf32>) -> (memref<?xf32>, memref<2xf32>) {
  %view = memref.cast %a : memref<2xf32> to memref<?xf32>
  cf.cond_br %c, ^one, ^other
^one:
  return %view, %a : memref<?xf32>, memref<2xf32>
^other:
  return %view, %b : memref<?xf32>, memref<2xf32>
}
func.func @caller(%c: i1, %a: memref<2xf32>) -> (memref<?xf32>, memref<2xf32>) {
  %r:2 = call @callee(%c, %a, %a) : (i1, memref<2xf32>, memref<2xf32>) -> (memref<?xf32>, memref<2xf32>)
  return %r#0, %r#1 : memref<?xf32>, memref<2xf32>
}
