func.func @fields(%m: memref<16xf64>, %any: !stencil.field<?xf64>) {
  %a = stencil.external_load %m : memref<16xf64> -> !stencil.field<[-4,12]xf64>
  %b = stencil.cast %any : !stencil.field<?xf64> -> !stencil.field<[-4,12]xf64>
  %c = stencil.alloc : !stencil.field<[-4,12]xf64>
  stencil.apply(%x = %a : !stencil.field<[-4,12]xf64>) outs (%b : !stencil.field<[-4,12]xf64>, %c : !stencil.field<[-4,12]xf64>) attributes {tag} {
    %v = stencil.access %x[0] attributes {tag} : !stencil.field<[-4,12]xf64>
    %w = stencil.access %x[1] : !stencil.field<[-4,12]xf64>
    stencil.return %v, %w, %w, %v unroll <[2]> : f64, f64, f64, f64
  } to <[0], [8]>
  stencil.external_store %b to %m : !stencil.field<[-4,12]xf64> to memref<16xf64>
  return
}

func.func @temps(%row: !stencil.temp<?xf64>, %f: !stencil.field<[0,4]x[0,4]xf64>) {
  %t = stencil.load %f : !stencil.field<[0,4]x[0,4]xf64> -> !stencil.temp<?x?xf64>
  %r = stencil.apply(%x = %row : !stencil.temp<?xf64>, %y = %t : !stencil.temp<?x?xf64>) -> (!stencil.temp<?x?xf64>) {
    %i = stencil.index 1 <[0, -1]>
    %v = stencil.access %x[_, 1] : !stencil.temp<?xf64>
    %w = stencil.dyn_access %y[%i, %i] in <[-1, -1]> : <[1, 1]> : !stencil.temp<?x?xf64>
    stencil.reduce %v init %w {
    ^bb0(%left: f64, %right: f64):
      stencil.yield %left : f64
    } : f64
    %nothing = stencil.store_result : !stencil.result<f64>
    %some = stencil.store_result %v : !stencil.result<f64>
    stencil.return %some : !stencil.result<f64>
  }
  %k = stencil.buffer %r : !stencil.temp<?x?xf64> -> !stencil.temp<?x?xf64>
  %j:2 = stencil.combine 1 at 2 lower = (%k : !stencil.temp<?x?xf64>) upper = (%t : !stencil.temp<?x?xf64>) upperext = %t : !stencil.temp<?x?xf64> : !stencil.temp<?x?xf64>, !stencil.temp<?x?xf64>
  stencil.store %j#0 to %f(<[0, 0], [4, 4]>) : !stencil.temp<?x?xf64> to !stencil.field<[0,4]x[0,4]xf64>
  return
}
