// An induction variable that would wrap around: signed, unsigned, and with bounds that are not constants.
// PASSES: --convert-scf-to-cf; --check-passes
// GIVES: 64 3 4 2
func.func private @count(%low: i8, %high: i8, %step: i8) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %n = scf.for %i = %low to %high step %step iter_args(%n = %zero) -> i32 : i8 {
    %next = arith.addi %n, %one : i32
    scf.yield %next : i32
  }
  return %n : i32
}
func.func @main() -> (i32, i32, i32, i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %c0 = arith.constant 0 : i8
  %c2 = arith.constant 2 : i8
  %c70 = arith.constant 70 : i8
  %c100 = arith.constant 100 : i8
  %min = arith.constant -128 : i8
  %max = arith.constant 127 : i8
  %all = arith.constant 255 : i8
  %a = call @count(%c0, %max, %c2) : (i8, i8, i8) -> i32
  %b = call @count(%min, %max, %c100) : (i8, i8, i8) -> i32
  %c = scf.for unsigned %i = %c0 to %all step %c70 iter_args(%n = %zero) -> i32 : i8 {
    %next = arith.addi %n, %one : i32
    scf.yield %next : i32
  }
  %near = arith.constant 9223372036854775800 : index
  %last = arith.constant 9223372036854775807 : index
  %c5 = arith.constant 5 : index
  %d = scf.for %i = %near to %last step %c5 iter_args(%n = %zero) -> i32 {
    %next = arith.addi %n, %one : i32
    scf.yield %next : i32
  }
  return %a, %b, %c, %d : i32, i32, i32, i32
}

// -----

// An index that equals a case only in its low 32 bits.
// PASSES: --convert-scf-to-cf
// GIVES: 4294967298
func.func @main() -> index {
  %large = arith.constant 4294967298 : index
  %zero = arith.constant 0 : index
  %picked = scf.index_switch %large -> index
  case 2 { scf.yield %zero : index }
  default { scf.yield %large : index }
  return %picked : index
}

// -----

// Reductions that do not commute keep their order, in both kinds of `scf.while` too.
// PASSES: --convert-scf-to-cf; --check-passes
// GIVES: 12123 8 16
func.func @main() -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c10 = arith.constant 10 : index
  %digits = scf.parallel (%i, %j) = (%c0, %c0) to (%c2, %c3) step (%c1, %c1) init (%c0) -> index {
    %digit = arith.addi %i, %j : index
    scf.reduce(%digit : index) {
    ^bb0(%total: index, %next: index):
      %shifted = arith.muli %total, %c10 : index
      %sum = arith.addi %shifted, %next : index
      scf.reduce.return %sum : index
    }
  }
  %c5 = arith.constant 5 : index
  %power = scf.while (%x = %c1) : (index) -> index {
    %twice = arith.addi %x, %x : index
    %again = arith.cmpi slt, %twice, %c5 : index
    scf.condition(%again) %twice : index
  } do {
  ^bb0(%x: index):
    scf.yield %x : index
  }
  %further = scf.while (%x = %power) : (index) -> index {
    %again = arith.cmpi slt, %x, %c10 : index
    scf.condition(%again) %x : index
  } do {
  ^bb0(%x: index):
    %twice = scf.execute_region -> index {
      cf.br ^add(%x : index)
    ^add(%y: index):
      %sum = arith.addi %y, %y : index
      scf.yield %sum : index
    }
    scf.yield %twice : index
  }
  return %digits, %power, %further : index, index, index
}

// -----

// Shared tensors are carried through the loops.
// PASSES: --scf-forall-to-for; --check-passes
// PASSES: --convert-scf-to-cf; --check-passes
// GIVES: ( ( 1, 2 ), ( 2, 3 ) )
func.func @main() -> tensor<2x2xindex> {
  %empty = arith.constant dense<0> : tensor<2x2xindex>
  %all = scf.forall (%i, %j) in (2, 2) shared_outs(%shared = %empty) -> tensor<2x2xindex> {
    %sum = affine.apply affine_map<(i, j) -> (i + j + 1)>(%i, %j)
    %part = tensor.from_elements %sum : tensor<1xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %shared[%i, %j] [1, 1] [1, 1] : tensor<1xindex> into tensor<2x2xindex>
    }
  }
  return %all : tensor<2x2xindex>
}

// -----

// Division with each sign, grids, and the identities of reductions. An index is printed without a sign.
// PASSES: --lower-affine; --check-passes
// PASSES: --convert-scf-to-cf; --lower-affine; --convert-scf-to-cf; --check-passes
// GIVES: 18446744073709551613 18446744073709551614 2 3 4 18446744073709551615 2 3 18446744073709551609 -128 127 18446744073709551609
func.func private @divide(%a: index, %b: index) -> (index, index, index, index, index) {
  %0 = affine.apply affine_map<(a) -> (a floordiv 3)>(%a)
  %1 = affine.apply affine_map<(a) -> (a ceildiv 3)>(%a)
  %2 = affine.apply affine_map<(a) -> (a mod 3)>(%a)
  %3 = affine.apply affine_map<(a)[b] -> (a floordiv b)>(%a)[%b]
  %4 = affine.apply affine_map<(a)[b] -> (a ceildiv b)>(%a)[%b]
  return %0, %1, %2, %3, %4 : index, index, index, index, index
}
func.func @main() -> (index, index, index, index, index, index, index, index, index, i8, i8, index) {
  %a = arith.constant -7 : index
  %b = arith.constant -2 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1 : i8
  %q:5 = call @divide(%a, %b) : (index, index) -> (index, index, index, index, index)
  %at:3 = affine.delinearize_index %a into (%c4, 5) : index, index, index
  %back = affine.linearize_index [%at#0, %at#1, %at#2] by (%c4, 5) : index
  %none:2 = affine.parallel (%i) = (0) to (0) reduce ("maxs", "mins") -> (i8, i8) {
    affine.yield %one, %one : i8, i8
  }
  %last = affine.for %i = 0 to 3 iter_args(%x = %b) -> index {
    %is_less = arith.cmpi slt, %a, %x : index
    %next = scf.if %is_less -> index {
      scf.yield %a : index
    } else {
      scf.yield %x : index
    }
    affine.yield %next : index
  }
  return %q#0, %q#1, %q#2, %q#3, %q#4, %at#0, %at#1, %at#2, %back, %none#0, %none#1, %last
    : index, index, index, index, index, index, index, index, index, i8, i8, index
}

// -----

// A column, whose inner size is 1 only at run time, is collapsed. A group with two dynamic sizes is expanded.
// PASSES: --expand-strided-metadata; --check-passes
// PASSES: --convert-linalg-to-parallel-loops; --expand-strided-metadata; --lower-affine; --convert-scf-to-cf; --check-passes
// GIVES: 21 31
!strided = memref<?x?xindex, strided<[?, ?], offset: ?>>
!flat = memref<?xindex, strided<[?], offset: ?>>
func.func private @read(%all: memref<?x?xindex>, %one: index, %two: index, %four: index) -> (index, index) {
  %column = memref.subview %all[0, %one] [%four, %one] [%one, %one] : memref<?x?xindex> to !strided
  %flat = memref.collapse_shape %column [[0, 1]] : !strided into !flat
  %square = memref.expand_shape %flat [[0, 1]] output_shape [%two, %two] : !flat into !strided
  %a = memref.load %flat[%two] : !flat
  %b = memref.load %square[%one, %one] : !strided
  return %a, %b : index, index
}
func.func @main() -> (index, index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %all = memref.alloca(%c4, %c4) : memref<?x?xindex>
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%all : memref<?x?xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %number = affine.apply affine_map<(i, j) -> (i * 10 + j)>(%i, %j)
    linalg.yield %number : index
  }
  %a, %b = call @read(%all, %c1, %c2, %c4) : (memref<?x?xindex>, index, index, index) -> (index, index)
  return %a, %b : index, index
}

// -----

// Bounds and steps that are known only at run time, and end near the greatest index.
// PASSES: --convert-scf-to-cf; --check-passes
// GIVES: 3 1 2
func.func private @count(%lower: index, %upper: index, %step: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = scf.for %i = %lower to %upper step %step iter_args(%so_far = %c0) -> index {
    %next = arith.addi %so_far, %c1 : index
    scf.yield %next : index
  }
  return %count : index
}
func.func @main() -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c10 = arith.constant 10 : index
  %most = arith.constant 9223372036854775807 : index
  %near = arith.constant 9223372036854775797 : index
  %long = arith.constant 6000000000000000000 : index
  %a = call @count(%near, %most, %c4) : (index, index, index) -> index
  %b = call @count(%c4, %c10, %most) : (index, index, index) -> index
  %c = call @count(%c0, %most, %long) : (index, index, index) -> index
  return %a, %b, %c : index, index, index
}

// -----

// The least index has no negative. An index is printed without a sign.
// PASSES: --lower-affine; --check-passes
// GIVES: 15372286728091293014 18446744073709551614 0 3074457345618258603
func.func private @third(%x: index) -> index {
  %y = affine.apply affine_map<()[x] -> (x ceildiv 3)>()[%x]
  return %y : index
}
func.func @main() -> (index, index, index, index) {
  %least = arith.constant -9223372036854775808 : index
  %small = arith.constant -7 : index
  %zero = arith.constant 0 : index
  %most = arith.constant 9223372036854775807 : index
  %a = call @third(%least) : (index) -> index
  %b = call @third(%small) : (index) -> index
  %c = call @third(%zero) : (index) -> index
  %d = call @third(%most) : (index) -> index
  return %a, %b, %c, %d : index, index, index, index
}
