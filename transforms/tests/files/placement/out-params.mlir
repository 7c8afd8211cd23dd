// ARGS: --buffer-results-to-out-params=hoist-static-allocs

func.func private @twice(%n: index) -> (memref<2xf32> {test.first}, index {test.second}, memref<2xf32>) {
  %a = memref.alloc() : memref<2xf32>
  return %a, %n, %a : memref<2xf32>, index, memref<2xf32>
}
func.func private @both_alive(%c: i1) -> memref<f32> {
  %a = memref.alloc() : memref<f32>
  %b = memref.alloc() : memref<f32>
  cf.cond_br %c, ^one, ^other
^one:
  return %a : memref<f32>
^other:
  return %b : memref<f32>
}
func.func private @taken(%a: memref<f32>) -> memref<f32> {
  return %a : memref<f32>
}
func.func @caller(%n: index) -> (memref<2xf32>, index) {
  %r:3 = call @twice(%n) : (index) -> (memref<2xf32>, index, memref<2xf32>)
  %f = constant @taken : (memref<f32>) -> memref<f32>
  return %r#2, %r#1 : memref<2xf32>, index
}

// -----

func.func private @unknown_size(%a: memref<?xf32>) -> memref<?xf32> {
  return %a : memref<?xf32>
}
func.func @caller(%a: memref<?xf32>) {
  // expected-error @below {{its size is not known before the call}}
  %r = call @unknown_size(%a) : (memref<?xf32>) -> memref<?xf32>
  return
}
