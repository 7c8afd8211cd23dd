// ARGS: -p shape-inference,convert-stencil-to-ll-mlir

func.func @in_place(%a: !stencil.field<[-4,12]xf64>, %b: !stencil.field<[-4,12]xf64>, %c: !stencil.field<[-4,12]xf64>) {
  %t = stencil.load %a : !stencil.field<[-4,12]xf64> -> !stencil.temp<?xf64>
  %u = stencil.apply(%x = %t : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>) {
    %v0 = stencil.access %x[-1] : !stencil.temp<?xf64>
    %v1 = stencil.access %x[1] : !stencil.temp<?xf64>
    %sum = arith.addf %v0, %v1 : f64
    stencil.return %sum : f64
  }
  stencil.store %u to %a(<[0], [8]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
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

// -----

func.func @unrolled(%a: !stencil.field<[-4,12]xf64>, %b: !stencil.field<[-4,12]xf64>, %c: !stencil.field<[-4,12]xf64>) {
  %u = stencil.apply() -> (!stencil.temp<?xf64>) {
    %x = arith.constant 1.0 : f64
    %y = arith.constant 2.0 : f64
    stencil.return %x, %y unroll <[2]> : f64, f64
  }
  stencil.store %u to %a(<[0], [8]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
  return
}

// -----

func.func @skipping(%a: !stencil.field<[-4,12]xf64>, %flag: i1, %value: f64) {
  %u = stencil.apply(%f = %flag : i1, %v = %value : f64) -> (!stencil.temp<?xf64>) {
    %r = scf.if %f -> (!stencil.result<f64>) {
      %some = stencil.store_result %v : !stencil.result<f64>
      scf.yield %some : !stencil.result<f64>
    } else {
      %nothing = stencil.store_result : !stencil.result<f64>
      scf.yield %nothing : !stencil.result<f64>
    }
    stencil.return %r : !stencil.result<f64>
  }
  stencil.store %u to %a(<[0], [8]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
  return
}

// -----

func.func @past_the_field(%a: !stencil.field<[-4,12]xf64>, %b: !stencil.field<[-4,12]xf64>, %c: !stencil.field<[-4,12]xf64>) {
  %t = stencil.load %a : !stencil.field<[-4,12]xf64> -> !stencil.temp<?xf64>
  // expected-error @below {{needs the points [0,13]}}
  %u = stencil.apply(%x = %t : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>) {
    %v0 = stencil.access %x[-4] : !stencil.temp<?xf64>
    stencil.return %v0 : f64
  }
  stencil.store %u to %b(<[0], [13]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
  return
}

// -----

func.func @bad(%m: memref<8xf64>) {
  // expected-error @below {{cannot show}}
  %a = stencil.external_load %m : memref<8xf64> -> !stencil.field<[-4,12]xf64>
  return
}
