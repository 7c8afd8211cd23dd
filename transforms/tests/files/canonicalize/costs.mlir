// ARGS: --canonicalize

// Rewrites that would repeat work or let the stack grow, beside like ones that would not.

func.func @a_body_moves_to_its_only_read(%k: index) -> index {
  %squares = tensor.generate {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    tensor.yield %square : index
  } : tensor<8xindex>
  %x = tensor.extract %squares[%k] : tensor<8xindex>
  return %x : index
}

func.func @a_body_is_not_copied(%k: index, %l: index) -> (index, index) {
  %squares = tensor.generate {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    tensor.yield %square : index
  } : tensor<8xindex>
  %x = tensor.extract %squares[%k] : tensor<8xindex>
  %y = tensor.extract %squares[%l] : tensor<8xindex>
  return %x, %y : index, index
}

func.func @producers_stay_out_of_loops(%n: index, %k: index, %e: tensor<2x2xindex>) {
  %squares = tensor.generate {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    tensor.yield %square : index
  } : tensor<8xindex>
  %splat = tensor.splat %k : tensor<2x2xindex>
  %filled = linalg.fill ins(%k : index) outs(%e : tensor<2x2xindex>) -> tensor<2x2xindex>
  affine.for %i = 0 to %n {
    %x = tensor.extract %squares[%k] : tensor<8xindex>
    %a = tensor.collapse_shape %splat [[0, 1]] : tensor<2x2xindex> into tensor<4xindex>
    %b = tensor.collapse_shape %filled [[0, 1]] : tensor<2x2xindex> into tensor<4xindex>
    "test.use"(%x, %a, %b) : (index, tensor<4xindex>, tensor<4xindex>) -> ()
  }
  return
}

func.func @a_scope_in_a_loop_stays(%n: index) {
  affine.for %i = 0 to %n {
    memref.alloca_scope {
      affine.for %j = 0 to %n {
        %scratch = memref.alloca() : memref<4xf32>
        "test.use"(%scratch) : (memref<4xf32>) -> ()
      }
    }
  }
  return
}

func.func @a_single_iteration_still_frees_its_stack() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^again
^again:
  scf.for %i = %c0 to %c1 step %c1 {
    %scratch = memref.alloca() : memref<4xf32>
    "test.use"(%scratch) : (memref<4xf32>) -> ()
  }
  cf.br ^again
}

func.func @a_size_stays_a_symbol(%t: tensor<?x?xf32>, %shape: tensor<1xi32>, %m: memref<?xf32>, %x: f32) {
  %reshaped = tensor.reshape %t(%shape) : (tensor<?x?xf32>, tensor<1xi32>) -> tensor<?xf32>
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 4 {
    %size = tensor.dim %reshaped, %c0 : tensor<?xf32>
    affine.store %x, %m[%i + symbol(%size)] : memref<?xf32>
  }
  return
}
