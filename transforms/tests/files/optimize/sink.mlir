// ARGS: --control-flow-sink --check-passes

// Each op goes to the innermost branch that has all its uses, but into no loop.
func.func @main(%x: i32, %p: i1, %q: i1) {
  %deep = arith.muli %x, %x : i32
  %deeper = arith.addi %deep, %x : i32
  %both = arith.subi %x, %deep : i32
  %everywhere = arith.xori %x, %x : i32
  %repeated = arith.andi %x, %x : i32
  scf.if %p {
    scf.if %q {
      vector.print %deeper : i32
      vector.print %both : i32
    } else {
      vector.print %both : i32
    }
    vector.print %everywhere : i32
  } else {
    vector.print %everywhere : i32
    affine.for %i = 0 to 2 {
      scf.if %q {
        vector.print %repeated : i32
      }
    }
  }
  return
}

// -----

// Nor into a loop of branches.
func.func @branches(%x: i32, %p: i1) {
  %again = arith.constant false
  %square = arith.muli %x, %x : i32
  cf.br ^loop
^loop:
  scf.if %p {
    vector.print %square : i32
  }
  cf.cond_br %again, ^loop, ^done
^done:
  return
}

// -----

// An affine symbol must stay in the function's own region.
func.func @symbol(%all: memref<4xi32>, %x: i32, %p: i1) {
  %c1 = arith.constant 1 : index
  %i = arith.index_cast %x : i32 to index
  %j = arith.addi %i, %c1 : index
  scf.if %p {
    %y = affine.load %all[symbol(%j)] : memref<4xi32>
    vector.print %y : i32
  }
  return
}

// -----

// A read stays before the write that changes its tensor. A size is still known once its buffer is freed.
func.func @main(%memory: memref<i32>, %x: i32) {
  %true = arith.constant true
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %view = bufferization.to_tensor %memory restrict : memref<i32> to tensor<i32>
  %old = tensor.extract %view[] : tensor<i32>
  memref.store %x, %memory[] : memref<i32>
  %buffer = memref.alloc(%c3) : memref<?xi32>
  %size = memref.dim %buffer, %c0 : memref<?xi32>
  memref.dealloc %buffer : memref<?xi32>
  scf.if %true {
    vector.print %old : i32
    vector.print %size : index
  }
  return
}
