// ARGS: -p shape-inference,stencil-bufferize

func.func @stored_and_read(%a: !stencil.field<[-4,12]xf64>, %b: !stencil.field<[-4,12]xf64>, %c: !stencil.field<[-4,12]xf64>) {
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
  stencil.store %u to %b(<[0], [9]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
  stencil.store %v to %c(<[0], [8]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
  return
}

// -----

// The first stencil computes a point that its store does not name.
func.func @narrow_store(%a: !stencil.field<[-4,12]xf64>, %b: !stencil.field<[-4,12]xf64>, %c: !stencil.field<[-4,12]xf64>) {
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
  stencil.store %u to %b(<[0], [8]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
  stencil.store %v to %c(<[0], [8]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
  return
}

// -----

// A stencil must not write the field that it reads.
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

// The load is older than the store to its field.
func.func @overwritten(%a: !stencil.field<[-4,12]xf64>, %b: !stencil.field<[-4,12]xf64>, %c: !stencil.field<[-4,12]xf64>) {
  %t = stencil.load %a : !stencil.field<[-4,12]xf64> -> !stencil.temp<?xf64>
  %z = stencil.load %c : !stencil.field<[-4,12]xf64> -> !stencil.temp<?xf64>
  stencil.store %z to %a(<[0], [8]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
  %u = stencil.apply(%x = %t : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>) {
    %v0 = stencil.access %x[1] : !stencil.temp<?xf64>
    stencil.return %v0 : f64
  }
  stencil.store %u to %b(<[0], [8]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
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

func.func @swapped(%a: !stencil.field<[-4,12]xf64>, %b: !stencil.field<[-4,12]xf64>, %n: index) {
  %one = arith.constant 1 : index
  %r:2 = scf.for %i = %one to %n step %one iter_args(%old = %a, %new = %b) -> (!stencil.field<[-4,12]xf64>, !stencil.field<[-4,12]xf64>) {
    %t = stencil.load %old : !stencil.field<[-4,12]xf64> -> !stencil.temp<?xf64>
    %u = stencil.apply(%x = %t : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>) {
      %v0 = stencil.access %x[-1] : !stencil.temp<?xf64>
      stencil.return %v0 : f64
    }
    stencil.store %u to %new(<[0], [8]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
    scf.yield %new, %old : !stencil.field<[-4,12]xf64>, !stencil.field<[-4,12]xf64>
  }
  return
}

// -----

// From the second iteration on, both are the same field.
func.func @joined(%a: !stencil.field<[-4,12]xf64>, %b: !stencil.field<[-4,12]xf64>, %n: index) {
  %one = arith.constant 1 : index
  %r:2 = scf.for %i = %one to %n step %one iter_args(%old = %a, %new = %b) -> (!stencil.field<[-4,12]xf64>, !stencil.field<[-4,12]xf64>) {
    %t = stencil.load %old : !stencil.field<[-4,12]xf64> -> !stencil.temp<?xf64>
    %u = stencil.apply(%x = %t : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>) {
      %v0 = stencil.access %x[-1] : !stencil.temp<?xf64>
      stencil.return %v0 : f64
    }
    stencil.store %u to %new(<[0], [8]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
    scf.yield %new, %new : !stencil.field<[-4,12]xf64>, !stencil.field<[-4,12]xf64>
  }
  return
}
