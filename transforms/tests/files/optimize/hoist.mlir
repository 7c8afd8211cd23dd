// ARGS: --loop-invariant-code-motion --check-passes

// The loop never runs, so nothing that can fail leaves it.
func.func private @sum(%n: index, %t: tensor<4xindex>, %any: tensor<?xindex>, %at: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %c2 = arith.constant 2 : index
    %half = arith.divui %at, %c2 : index
    %inside = tensor.extract %t[%c2] : tensor<4xindex>
    %length = tensor.dim %any, %c0 : tensor<?xindex>
    %head = tensor.extract_slice %t[0] [2] [1] : tensor<4xindex> to tensor<2xindex>
    %share = arith.divui %at, %n : index
    %rest = affine.apply affine_map<()[s0, s1] -> (s0 mod s1)>()[%at, %n]
    %outside = tensor.extract %t[%at] : tensor<4xindex>
    %no_size = tensor.dim %any, %at : tensor<?xindex>
    %part = tensor.extract_slice %t[%at] [2] [1] : tensor<4xindex> to tensor<2xindex>
    %untrue = tensor.cast %any : tensor<?xindex> to tensor<9xindex>
    %endless = scf.while : () -> index {
      %c7 = arith.constant 7 : index
      %is_stuck = arith.cmpi eq, %at, %c7 : index
      scf.condition(%is_stuck) %at : index
    } do {
    ^bb0(%same: index):
      scf.yield
    }
  }
  return
}
func.func @main(%t: tensor<4xindex>) {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %any = tensor.cast %t : tensor<4xindex> to tensor<?xindex>
  call @sum(%c0, %t, %any, %c7) : (index, tensor<4xindex>, tensor<?xindex>, index) -> ()
  return
}

// -----

// A division leaves a loop that is sure to run it, but passes no assertion and no conditional.
func.func @guarded(%x: i32, %y: i32, %z: i32, %is_safe: i1, %n: index) {
  affine.for %outer = 0 to %n {
    affine.for %i = 0 to 4 {
      %first = arith.divsi %x, %y : i32
      cf.assert %is_safe, "no divisor"
      %second = arith.divsi %x, %z : i32
      scf.if %is_safe {
        %third = arith.muli %first, %first : i32
        vector.print %third : i32
      }
    }
  }
  return
}

// -----

// Each op goes as far as its operands let it, through every kind of loop.
func.func @main(%x: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.forall (%i) in (2) {
    scf.parallel (%j) = (%c0) to (%c2) step (%c1) {
      affine.parallel (%k) = (0) to (2) {
        %a = arith.muli %x, %x : index
        %b = arith.addi %a, %i : index
        %c = arith.addi %b, %j : index
        %d = arith.addi %c, %k : index
      }
    }
  }
  return
}

// -----

// An op leaves its loop together with the `linalg.index` that depends on it.
func.func @main(%t: tensor<2xindex>) {
  affine.for %i = 0 to 2 {
    %positions = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
        outs(%t : tensor<2xindex>) {
    ^bb0(%out: index):
      %position = linalg.index 0 : index
      linalg.yield %position : index
    } -> tensor<2xindex>
    %own = tensor.extract %positions[%i] : tensor<2xindex>
    vector.print %own : index
  }
  return
}

// -----

// A tensor shows memory that the loop writes.
func.func @main(%memory: memref<i32>) {
  %view = bufferization.to_tensor %memory restrict : memref<i32> to tensor<i32>
  affine.for %i = 0 to 3 {
    %x = tensor.extract %view[] : tensor<i32>
    %y = arith.addi %x, %x : i32
    memref.store %y, %memory[] : memref<i32>
  }
  return
}

// -----

// Each iteration writes into a fresh tensor.
func.func @main(%x: i32) {
  affine.for %i = 0 to 3 {
    %fresh = tensor.from_elements %x : tensor<i32>
    %memory = bufferization.to_buffer %fresh : tensor<i32> to memref<i32>
    %old = memref.load %memory[] : memref<i32>
    %new = arith.addi %old, %x : i32
    memref.store %new, %memory[] : memref<i32>
    vector.print %new : i32
  }
  return
}
