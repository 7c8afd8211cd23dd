// Both results of a call are one buffer, so writing one must spare the other.
// PASSES: ONE_SHOT
// GIVES: ( 3, 8 ) ( 3, 3 )
func.func private @both(%t: tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi8>) {
  return %t, %t : tensor<2xi8>, tensor<2xi8>
}
func.func @main() -> (tensor<2xi8>, tensor<2xi8>) {
  %one = arith.constant 1 : index
  %three = arith.constant 3 : i8
  %eight = arith.constant 8 : i8
  %t = tensor.splat %three : tensor<2xi8>
  %pair:2 = call @both(%t) : (tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi8>)
  %changed = tensor.insert %eight into %pair#0[%one] : tensor<2xi8>
  return %changed, %pair#1 : tensor<2xi8>, tensor<2xi8>
}

// -----
// A callee that writes one argument and then reads another gets one tensor for both.
// PASSES: ONE_SHOT
// PASSES: ONE_SHOT copy-before-write
// GIVES: ( 0, 6 ) 6 ( 6, 6 )
func.func private @clear_then_read(%a: tensor<2xi8>, %b: tensor<2xi8>) -> (tensor<2xi8>, i8) {
  %first = arith.constant 0 : index
  %zero = arith.constant 0 : i8
  %cleared = tensor.insert %zero into %a[%first] : tensor<2xi8>
  %seen = tensor.extract %b[%first] : tensor<2xi8>
  return %cleared, %seen : tensor<2xi8>, i8
}
func.func @main() -> (tensor<2xi8>, i8, tensor<2xi8>) {
  %six = arith.constant 6 : i8
  %t = tensor.splat %six : tensor<2xi8>
  %r:2 = call @clear_then_read(%t, %t) : (tensor<2xi8>, tensor<2xi8>) -> (tensor<2xi8>, i8)
  %kept = tensor.splat %six : tensor<2xi8>
  %unused:2 = call @clear_then_read(%kept, %t) : (tensor<2xi8>, tensor<2xi8>) -> (tensor<2xi8>, i8)
  return %r#0, %r#1, %kept : tensor<2xi8>, i8, tensor<2xi8>
}

// -----
// A tensor is read after a join, which one edge reaches through a write, and two edges leave one branch for.
// PASSES: ONE_SHOT
// GIVES: ( 7, 2 ) ( 2, 2 )
func.func @main() -> (tensor<2xi8>, tensor<2xi8>) {
  %first = arith.constant 0 : index
  %two = arith.constant 2 : i8
  %seven = arith.constant 7 : i8
  %yes = arith.constant true
  %t = tensor.splat %two : tensor<2xi8>
  cf.cond_br %yes, ^change(%t : tensor<2xi8>), ^change(%t : tensor<2xi8>)
^change(%given: tensor<2xi8>):
  %changed = tensor.insert %seven into %given[%first] : tensor<2xi8>
  cf.br ^join(%changed : tensor<2xi8>)
^join(%joined: tensor<2xi8>):
  return %joined, %t : tensor<2xi8>, tensor<2xi8>
}

// -----
// An elementwise op in a loop must not overwrite its input, which the next iteration reads again.
// PASSES: ONE_SHOT
// GIVES: 24
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i32
  %four = arith.constant 4 : i32
  %shared = tensor.empty() : tensor<2xi32>
  %fours = linalg.fill ins(%four : i32) outs(%shared : tensor<2xi32>) -> tensor<2xi32>
  %total = scf.for %i = %c0 to %c3 step %c1 iter_args(%sum = %zero) -> i32 {
    %eights = linalg.add ins(%fours, %fours : tensor<2xi32>, tensor<2xi32>) outs(%shared : tensor<2xi32>) -> tensor<2xi32>
    %eight = tensor.extract %eights[%c1] : tensor<2xi32>
    %next = arith.addi %sum, %eight : i32
    scf.yield %next : i32
  }
  return %total : i32
}

// -----
// An op that writes only the diagonal keeps the rest of its destination.
// PASSES: ONE_SHOT
// GIVES: ( ( 0, 6 ), ( 7, 0 ) )
func.func @main() -> tensor<2x2xi8> {
  %zero = arith.constant 0 : i8
  %matrix = arith.constant dense<[[5, 6], [7, 8]]> : tensor<2x2xi8>
  %hollow = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      outs(%matrix : tensor<2x2xi8>) {
  ^bb0(%old: i8):
    linalg.yield %zero : i8
  } -> tensor<2x2xi8>
  return %hollow : tensor<2x2xi8>
}

// -----
// A slice with an offset is passed where the identity layout is expected, and a strided one is reshaped.
// PASSES: ONE_SHOT
// PASSES: ONE_SHOT function-boundary-type-conversion=identity-layout-map
// GIVES: 13 ( ( 11, 13 ) )
func.func private @head(%t: tensor<2xi8>) -> i8 {
  %first = arith.constant 0 : index
  %head = tensor.extract %t[%first] : tensor<2xi8>
  return %head : i8
}
func.func @main() -> (i8, tensor<1x2xi8>) {
  %two = arith.constant 2 : index
  %all = arith.constant dense<[11, 12, 13, 14]> : tensor<4xi8>
  %tail = tensor.extract_slice %all[%two] [2] [1] : tensor<4xi8> to tensor<2xi8>
  %head = call @head(%tail) : (tensor<2xi8>) -> i8
  %odd = tensor.extract_slice %all[0] [2] [2] : tensor<4xi8> to tensor<2xi8>
  %shape = arith.constant dense<[1, 2]> : tensor<2xindex>
  %row = tensor.reshape %odd(%shape) : (tensor<2xi8>, tensor<2xindex>) -> tensor<1x2xi8>
  return %head, %row : i8, tensor<1x2xi8>
}

// -----
// A constant comes out of a loop, and out of a call, and is then written.
// PASSES: ONE_SHOT
// GIVES: ( 9, 1 ) ( 9, 1 ) ( 1, 1 )
func.func private @ones() -> tensor<2xi8> {
  %ones = arith.constant dense<1> : tensor<2xi8>
  return %ones : tensor<2xi8>
}
func.func @main() -> (tensor<2xi8>, tensor<2xi8>, tensor<2xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9 : i8
  %ones = arith.constant dense<1> : tensor<2xi8>
  %nines = tensor.splat %nine : tensor<2xi8>
  %looped = scf.for %i = %c0 to %c1 step %c1 iter_args(%t = %nines) -> tensor<2xi8> {
    scf.yield %ones : tensor<2xi8>
  }
  %first = tensor.insert %nine into %looped[%c0] : tensor<2xi8>
  %called = call @ones() : () -> tensor<2xi8>
  %second = tensor.insert %nine into %called[%c0] : tensor<2xi8>
  %again = call @ones() : () -> tensor<2xi8>
  return %first, %second, %again : tensor<2xi8>, tensor<2xi8>, tensor<2xi8>
}

// -----
// A ranked result is cast from an unranked argument.
// PASSES: ONE_SHOT
// GIVES: ( 4, 5 )
func.func private @ranked(%t: tensor<*xi8>) -> tensor<2xi8> {
  %ranked = tensor.cast %t : tensor<*xi8> to tensor<2xi8>
  return %ranked : tensor<2xi8>
}
func.func @main() -> tensor<2xi8> {
  %t = arith.constant dense<[4, 5]> : tensor<2xi8>
  %unranked = tensor.cast %t : tensor<2xi8> to tensor<*xi8>
  %back = call @ranked(%unranked) : (tensor<*xi8>) -> tensor<2xi8>
  return %back : tensor<2xi8>
}

// -----
// The two updates of one iteration swap halves, so neither may overwrite the other's source.
// PASSES: ONE_SHOT
// GIVES: ( 2, 1 )
func.func @main() -> tensor<2xi8> {
  %t = arith.constant dense<[1, 2]> : tensor<2xi8>
  %swapped = scf.forall (%i) in (1) shared_outs(%out = %t) -> tensor<2xi8> {
    %left = tensor.extract_slice %out[0] [1] [1] : tensor<2xi8> to tensor<1xi8>
    %right = tensor.extract_slice %out[1] [1] [1] : tensor<2xi8> to tensor<1xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %right into %out[0] [1] [1] : tensor<1xi8> into tensor<2xi8>
      tensor.parallel_insert_slice %left into %out[1] [1] [1] : tensor<1xi8> into tensor<2xi8>
    }
  }
  return %swapped : tensor<2xi8>
}

// -----
// Writes under a mask, and of a part, keep the other elements of a destination that is copied.
// PASSES: ONE_SHOT; --buffer-deallocation-pipeline; --run-leaks
// GIVES: ( 0, 2, 3 ) ( 1, 0, 0 )
func.func @main() -> (tensor<3xi8>, tensor<3xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %zeros = arith.constant dense<0> : vector<3xi8>
  %mask = vector.create_mask %c1 : vector<3xi1>
  %masked = vector.mask %mask {
    vector.transfer_write %zeros, %t[%c0] {in_bounds = [true]} : vector<3xi8>, tensor<3xi8>
  } : vector<3xi1> -> tensor<3xi8>
  %shifted = vector.transfer_write %zeros, %t[%c1] : vector<3xi8>, tensor<3xi8>
  return %masked, %shifted : tensor<3xi8>, tensor<3xi8>
}

// -----
// Each run of a parallel loop fills a scratch tensor from outside; the loop that follows swaps two tensors.
// PASSES: ONE_SHOT
// PASSES: ONE_SHOT precise
// GIVES: ( 0, 2 ) ( 0, 1 )
func.func @main() -> (tensor<2xindex>, tensor<2xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %scratch = tensor.empty() : tensor<1xindex>
  %empty = tensor.empty() : tensor<2xindex>
  %ramp = scf.forall (%i) in (2) shared_outs(%out = %empty) -> tensor<2xindex> {
    %own = linalg.fill ins(%i : index) outs(%scratch : tensor<1xindex>) -> tensor<1xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %own into %out[%i] [1] [1] : tensor<1xindex> into tensor<2xindex>
    }
  }
  %r:2 = scf.for %i = %c0 to %c1 step %c1 iter_args(%old = %ramp, %spare = %ramp) -> (tensor<2xindex>, tensor<2xindex>) {
    %new = linalg.map { arith.addi } ins(%old, %old : tensor<2xindex>, tensor<2xindex>) outs(%spare : tensor<2xindex>)
    scf.yield %new, %old : tensor<2xindex>, tensor<2xindex>
  }
  return %r#0, %r#1 : tensor<2xindex>, tensor<2xindex>
}

// -----
// One branch yields a buffer that must be written in place, and the other a constant.
// PASSES: ONE_SHOT precise
// GIVES: ( 1, 1 ) ( 4, 4 )
func.func private @either(%writes: i1) -> tensor<2xi8> {
  %ones = arith.constant dense<1> : tensor<2xi8>
  %fours = arith.constant dense<4> : tensor<2xi8>
  %own = bufferization.alloc_tensor() : tensor<2xi8>
  %chosen = scf.if %writes -> tensor<2xi8> {
    %written = bufferization.materialize_in_destination %fours in %own : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
    scf.yield %written : tensor<2xi8>
  } else {
    scf.yield %ones : tensor<2xi8>
  }
  return %chosen : tensor<2xi8>
}
func.func @main() -> (tensor<2xi8>, tensor<2xi8>) {
  %no = arith.constant false
  %yes = arith.constant true
  %constant = call @either(%no) : (i1) -> tensor<2xi8>
  %written = call @either(%yes) : (i1) -> tensor<2xi8>
  return %constant, %written : tensor<2xi8>, tensor<2xi8>
}

// -----
// Arithmetic on whole tensors leaves its operands alone.
// PASSES: --convert-elementwise-to-linalg; ONE_SHOT
// GIVES: ( 2, 3, 4, 9 ) ( 2, 3 )
func.func @main() -> (tensor<4xi32>, tensor<2xi32>) {
  %small = arith.constant dense<[2, 3]> : tensor<2xi32>
  %squares = arith.muli %small, %small : tensor<2xi32>
  %joined = tensor.concat dim(0) %small, %squares : (tensor<2xi32>, tensor<2xi32>) -> tensor<4xi32>
  return %joined, %small : tensor<4xi32>, tensor<2xi32>
}

// -----
// Only the second result of a call is a constant, and it is then written.
// PASSES: ONE_SHOT
// GIVES: ( 0, 0 ) ( 5, 8 )
func.func private @pair() -> (tensor<2xindex>, tensor<2xindex>) {
  %c0 = arith.constant 0 : index
  %fresh = tensor.splat %c0 : tensor<2xindex>
  %constant = arith.constant dense<8> : tensor<2xindex>
  return %fresh, %constant : tensor<2xindex>, tensor<2xindex>
}
func.func @main() -> (vector<2xindex>, tensor<2xindex>) {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %pair:2 = call @pair() : () -> (tensor<2xindex>, tensor<2xindex>)
  %first = vector.transfer_read %pair#0[%c0], %c0 : tensor<2xindex>, vector<2xindex>
  %written = tensor.insert %c5 into %pair#1[%c0] : tensor<2xindex>
  return %first, %written : vector<2xindex>, tensor<2xindex>
}

// -----

// Two results of a call overlap, so an elementwise op cannot read one while it writes the other.
// PASSES: ONE_SHOT
// PASSES: ONE_SHOT precise
// GIVES: ( 0, 2, 8, 18 )
func.func private @overlapping() -> (tensor<4xi32>, tensor<4xi32>) {
  %all = tensor.generate {
  ^bb0(%i: index):
    %n = arith.index_cast %i : index to i32
    %square = arith.muli %n, %n : i32
    tensor.yield %square : i32
  } : tensor<5xi32>
  %low = tensor.extract_slice %all[0] [4] [1] : tensor<5xi32> to tensor<4xi32>
  %high = tensor.extract_slice %all[1] [4] [1] : tensor<5xi32> to tensor<4xi32>
  return %low, %high : tensor<4xi32>, tensor<4xi32>
}
func.func @main() -> tensor<4xi32> {
  %low, %high = call @overlapping() : () -> (tensor<4xi32>, tensor<4xi32>)
  %true = arith.constant true
  %either = arith.select %true, %low, %high : tensor<4xi32>
  %doubled = linalg.map ins(%either : tensor<4xi32>) outs(%high : tensor<4xi32>) (%x: i32, %o: i32) {
    %sum = arith.addi %x, %x : i32
    linalg.yield %sum : i32
  }
  return %doubled : tensor<4xi32>
}

// -----

// A call returns either its argument, which is empty, or a buffer of its own.
// PASSES: ONE_SHOT
// GIVES: 7 ( 0, 7 )
func.func private @given_or_own(%given: tensor<2xindex>, %takes_given: i1) -> tensor<2xindex> {
  %c7 = arith.constant 7 : index
  %own = tensor.splat %c7 : tensor<2xindex>
  %either = arith.select %takes_given, %given, %own : tensor<2xindex>
  return %either : tensor<2xindex>
}
func.func @main() -> (index, tensor<2xindex>) {
  %c0 = arith.constant 0 : index
  %false = arith.constant false
  %empty = tensor.empty() : tensor<2xindex>
  %sevens = call @given_or_own(%empty, %false) : (tensor<2xindex>, i1) -> tensor<2xindex>
  %written = tensor.insert %c0 into %sevens[%c0] : tensor<2xindex>
  %first = tensor.extract %sevens[%c0] : tensor<2xindex>
  return %first, %written : index, tensor<2xindex>
}

// -----

// The type of an unranked buffer does not tell that it has gaps.
// PASSES: ONE_SHOT
// GIVES: 5
func.func private @second(%any: tensor<*xi32>) -> i32 {
  %one = arith.constant 1 : index
  %shape = arith.constant dense<2> : tensor<1xindex>
  %row = tensor.reshape %any(%shape) : (tensor<*xi32>, tensor<1xindex>) -> tensor<2xi32>
  %second = tensor.extract %row[%one] : tensor<2xi32>
  return %second : i32
}
func.func @main() -> i32 {
  %all = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %column = tensor.extract_slice %all[0, 1] [2, 1] [1, 1] : tensor<2x3xi32> to tensor<2x1xi32>
  %any = tensor.cast %column : tensor<2x1xi32> to tensor<*xi32>
  %second = call @second(%any) : (tensor<*xi32>) -> i32
  return %second : i32
}
