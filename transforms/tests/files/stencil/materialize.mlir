// ARGS: -p stencil-storage-materialization,stencil-storage-materialization

// The second run adds nothing.
func.func @one_of_two_results(%a: !stencil.field<[-4,12]xf64>, %b: !stencil.field<[-4,12]xf64>, %c: !stencil.field<[-4,12]xf64>) {
  %t = stencil.load %a : !stencil.field<[-4,12]xf64> -> !stencil.temp<?xf64>
  %p, %q = stencil.apply(%x = %t : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>, !stencil.temp<?xf64>) {
    %v0 = stencil.access %x[1] : !stencil.temp<?xf64>
    stencil.return %v0, %v0 : f64, f64
  }
  %v = stencil.apply(%x = %p : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>) {
    %v0 = stencil.access %x[0] : !stencil.temp<?xf64>
    stencil.return %v0 : f64
  }
  stencil.store %q to %b(<[0], [8]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
  stencil.store %v to %c(<[0], [8]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
  return
}

// -----

func.func @combined(%a: !stencil.field<[-4,12]xf64>, %b: !stencil.field<[-4,12]xf64>, %c: !stencil.field<[-4,12]xf64>) {
  %t = stencil.load %a : !stencil.field<[-4,12]xf64> -> !stencil.temp<?xf64>
  %u = stencil.apply(%x = %t : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>) {
    %v0 = stencil.access %x[-1] : !stencil.temp<?xf64>
    stencil.return %v0 : f64
  }
  %v = stencil.apply(%x = %t : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>) {
    %v0 = stencil.access %x[1] : !stencil.temp<?xf64>
    stencil.return %v0 : f64
  }
  %j = stencil.combine 0 at 3 lower = (%u : !stencil.temp<?xf64>) upper = (%v : !stencil.temp<?xf64>) : !stencil.temp<?xf64>
  %w = stencil.apply(%x = %j : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>) {
    %v0 = stencil.access %x[0] : !stencil.temp<?xf64>
    stencil.return %v0 : f64
  }
  stencil.store %w to %b(<[0], [8]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
  return
}
