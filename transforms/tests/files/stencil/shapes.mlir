// ARGS: -p shape-inference

func.func @chain(%a: !stencil.field<[-4,12]xf64>, %b: !stencil.field<[-4,12]xf64>, %c: !stencil.field<[-4,12]xf64>) {
  %t = stencil.load %a : !stencil.field<[-4,12]xf64> -> !stencil.temp<?xf64>
  %u = stencil.apply(%x = %t : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>) {
    %v0 = stencil.access %x[-1] : !stencil.temp<?xf64>
    %v1 = stencil.access %x[1] : !stencil.temp<?xf64>
    %sum = arith.addf %v0, %v1 : f64
    stencil.return %sum : f64
  }
  %v = stencil.apply(%x = %u : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>) {
    %v0 = stencil.access %x[0] : !stencil.temp<?xf64>
    %v1 = stencil.access %x[1] : !stencil.temp<?xf64>
    %sum = arith.addf %v0, %v1 : f64
    stencil.return %sum : f64
  }
  stencil.store %v to %b(<[0], [8]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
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
  stencil.store %j to %b(<[0], [8]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
  return
}

// -----

// The results of a stencil, and their buffers, grow together.
func.func @shared_bounds(%a: !stencil.field<[-4,12]xf64>, %b: !stencil.field<[-4,12]xf64>, %c: !stencil.field<[-4,12]xf64>) {
  %t = stencil.load %a : !stencil.field<[-4,12]xf64> -> !stencil.temp<?xf64>
  %p, %q = stencil.apply(%x = %t : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>, !stencil.temp<?xf64>) {
    %v0 = stencil.access %x[1] : !stencil.temp<?xf64>
    stencil.return %v0, %v0 : f64, f64
  }
  %k = stencil.buffer %p : !stencil.temp<?xf64> -> !stencil.temp<?xf64>
  stencil.store %k to %b(<[0], [2]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
  stencil.store %q to %c(<[4], [8]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
  return
}

// -----

func.func @past_the_halo(%a: !stencil.field<[-4,12]xf64>, %b: !stencil.field<[-4,12]xf64>, %c: !stencil.field<[-4,12]xf64>) {
  // expected-warning @below {{needs the points [5,13]}}
  %t = stencil.load %a : !stencil.field<[-4,12]xf64> -> !stencil.temp<?xf64>
  %u = stencil.apply(%x = %t : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>) {
    %v0 = stencil.access %x[5] : !stencil.temp<?xf64>
    stencil.return %v0 : f64
  }
  stencil.store %u to %b(<[0], [8]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
  return
}
