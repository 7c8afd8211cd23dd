// ARGS: --int-range-optimizations --check-passes

func.func @loops(%t: tensor<?x3xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c9 = arith.constant 9 : index
  %c11 = arith.constant 11 : index
  scf.for %i = %c0 to %c11 step %c4 {
    %inside = arith.cmpi slt, %i, %c9 : index
    %same = arith.remsi %i, %c9 : index
    %other = arith.remsi %i, %c4 : index
    vector.print %inside : i1
    vector.print %same : index
    vector.print %other : index
  }
  %size = tensor.dim %t, %c0 : tensor<?x3xf32>
  %negative = arith.cmpi slt, %size, %c0 : index
  vector.print %negative : i1
  affine.for %j = 0 to 8 {
    %tile = affine.min affine_map<(d0) -> (4, 12 - d0)>(%j)
    vector.print %tile : index
  }
  return
}

// A sum that may wrap proves nothing, unless it promises not to.
func.func @wrapping(%x: vector<2xi8>) -> (vector<2xi1>, vector<2xi1>) {
  %zero = arith.constant dense<0> : vector<2xi8>
  %small = arith.constant dense<[1, 2]> : vector<2xi8>
  %positive = arith.maxsi %x, %zero : vector<2xi8>
  %wrapped = arith.addi %positive, %small : vector<2xi8>
  %exact = arith.addi %positive, %small overflow<nsw> : vector<2xi8>
  %a = arith.cmpi sgt, %wrapped, %zero : vector<2xi8>
  %b = arith.cmpi sgt, %exact, %zero : vector<2xi8>
  return %a, %b : vector<2xi1>, vector<2xi1>
}

// The counter passes 127, the divisor is large when read as unsigned, and an index may have 32 bits.
func.func @readings(%x: i32) -> (i1, i1) {
  %from = arith.constant 100 : i8
  %to = arith.constant 200 : i8
  %step = arith.constant 25 : i8
  scf.for unsigned %i = %from to %to step %step : i8 {
    %signed = arith.cmpi sge, %i, %from : i8
    %unsigned = arith.cmpi uge, %i, %from : i8
    %rest = arith.remui %i, %to : i8
    vector.print %signed : i1
    vector.print %unsigned : i1
    vector.print %rest : i8
  }
  %zero = index.constant 0
  %wide = index.castu %x : i32 to index
  %by_sign = index.cmp sge(%wide, %zero)
  %by_bits = index.cmp uge(%wide, %zero)
  return %by_sign, %by_bits : i1, i1
}

// A counter is widened, and what is computed from it is still bounded.
func.func @widening() -> (i1, i1) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %limit = arith.constant 1000 : i32
  %r:2 = scf.while (%n = %zero) : (i32) -> (i32, i32) {
    %more = arith.cmpi ult, %n, %limit : i32
    %rest = arith.remui %n, %limit : i32
    scf.condition(%more) %n, %rest : i32, i32
  } do {
  ^bb0(%n: i32, %rest: i32):
    %next = arith.addi %n, %one : i32
    scf.yield %next : i32
  }
  %a = arith.cmpi ult, %r#0, %limit : i32
  %b = arith.cmpi ult, %r#1, %limit : i32
  return %a, %b : i1, i1
}
