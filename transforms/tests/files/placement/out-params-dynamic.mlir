// ARGS: --buffer-results-to-out-params=hoist-dynamic-allocs

func.func private @grid(%rows: index, %columns: index) -> memref<?x?xf32> {
  %a = memref.alloc(%columns, %rows) : memref<?x?xf32>
  return %a : memref<?x?xf32>
}
func.func @caller(%m: index, %n: index) -> memref<?x?xf32> {
  %r = call @grid(%m, %n) : (index, index) -> memref<?x?xf32>
  return %r : memref<?x?xf32>
}
