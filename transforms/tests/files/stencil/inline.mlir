// ARGS: -p stencil-inlining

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

func.func @buffered(%a: !stencil.field<[-4,12]xf64>, %b: !stencil.field<[-4,12]xf64>, %c: !stencil.field<[-4,12]xf64>) {
  %t = stencil.load %a : !stencil.field<[-4,12]xf64> -> !stencil.temp<?xf64>
  %u = stencil.apply(%x = %t : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>) {
    %v0 = stencil.access %x[1] : !stencil.temp<?xf64>
    stencil.return %v0 : f64
  }
  %k = stencil.buffer %u : !stencil.temp<?xf64> -> !stencil.temp<?xf64>
  %v = stencil.apply(%x = %k : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>) {
    %v0 = stencil.access %x[1] : !stencil.temp<?xf64>
    stencil.return %v0 : f64
  }
  stencil.store %v to %b(<[0], [8]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
  return
}

// -----

func.func @siblings(%a: !stencil.field<[-4,12]xf64>, %b: !stencil.field<[-4,12]xf64>, %c: !stencil.field<[-4,12]xf64>) {
  %t = stencil.load %a : !stencil.field<[-4,12]xf64> -> !stencil.temp<?xf64>
  %u = stencil.apply(%x = %t : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>) {
    %v0 = stencil.access %x[-1] : !stencil.temp<?xf64>
    stencil.return %v0 : f64
  }
  %v = stencil.apply(%x = %t : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>) {
    %v0 = stencil.access %x[1] : !stencil.temp<?xf64>
    stencil.return %v0 : f64
  }
  stencil.store %u to %b(<[0], [8]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
  stencil.store %v to %c(<[0], [8]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
  return
}

// -----

// Merged, the second stencil would run up to 12 and read up to 16.
func.func @would_leave_the_field(%a: !stencil.field<[-4,12]xf64>, %b: !stencil.field<[-4,12]xf64>, %c: !stencil.field<[-4,12]xf64>) {
  %t = stencil.load %a : !stencil.field<[-4,12]xf64> -> !stencil.temp<?xf64>
  %u = stencil.apply(%x = %t : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>) {
    %v0 = stencil.access %x[0] : !stencil.temp<?xf64>
    stencil.return %v0 : f64
  }
  %v = stencil.apply(%x = %u : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>) {
    %v0 = stencil.access %x[4] : !stencil.temp<?xf64>
    stencil.return %v0 : f64
  }
  stencil.store %u to %b(<[0], [12]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
  stencil.store %v to %c(<[0], [8]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
  return
}
