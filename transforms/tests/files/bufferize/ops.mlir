// ARGS: --one-shot-bufferize=bufferize-function-boundaries

func.func @makers(%t: tensor<?xf32>, %n: index, %x: f32) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xindex>) {
  %p = tensor.pad %t low[%n] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %s = tensor.splat %x : tensor<3xf32>
  %c = tensor.concat dim(0) %t, %s : (tensor<?xf32>, tensor<3xf32>) -> tensor<?xf32>
  %g = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  return %p, %c, %g : tensor<?xf32>, tensor<?xf32>, tensor<?xindex>
}

// -----

func.func @views(%t: tensor<1x6xf32>, %u: tensor<*xf32>, %c: i1) -> (tensor<2x3xf32>, index) {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<1x6xf32> into tensor<6xf32>
  %ranked = tensor.cast %u : tensor<*xf32> to tensor<6xf32>
  %either = arith.select %c, %flat, %ranked : tensor<6xf32>
  %wide = tensor.expand_shape %either [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %rank = tensor.rank %u : tensor<*xf32>
  return %wide, %rank : tensor<2x3xf32>, index
}

// -----

// Buffers of different layouts meet in the fully dynamic one, also through a loop's back edge.
func.func @layouts(%t: tensor<4xf32>, %n: index, %c: i1) -> tensor<4xf32> {
  %e = tensor.empty() : tensor<4xf32>
  cf.cond_br %c, ^loop(%e : tensor<4xf32>), ^loop(%e : tensor<4xf32>)
^loop(%a: tensor<4xf32>):
  %r = scf.index_switch %n -> tensor<4xf32>
  case 1 {
    scf.yield %t : tensor<4xf32>
  }
  default {
    scf.yield %a : tensor<4xf32>
  }
  cf.cond_br %c, ^loop(%r : tensor<4xf32>), ^done
^done:
  return %r : tensor<4xf32>
}

// -----

func.func @tiles(%t: tensor<8xf32> {bufferization.buffer_layout = affine_map<(d) -> (d)>}, %x: f32, %m: memref<8xf32>) {
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<8xf32> {
    %s = tensor.extract_slice %o[%i] [2] [4] : tensor<8xf32> to tensor<2xf32>
    %f = linalg.fill ins(%x : f32) outs(%s : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %f into %o[%i] [2] [4] : tensor<2xf32> into tensor<8xf32>
    }
  }
  bufferization.materialize_in_destination %r in writable %m : (tensor<8xf32>, memref<8xf32>) -> ()
  return
}
