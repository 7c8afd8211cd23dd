// ARGS: --run

// Integers wrap at every width.
func.func @main() -> (i8, i8, i8, i1, i128, i128, i7, i32, i32, index) {
  %a = arith.constant -7 : i8
  %b = arith.constant 100 : i8
  %two = arith.constant 2 : i8
  %product = arith.muli %a, %b : i8
  %floor = arith.floordivsi %a, %two : i8
  %sum, %carry = arith.addui_extended %a, %b : i8, i1
  %wide = arith.extsi %a : i8 to i128
  %shift = arith.constant 100 : i128
  %huge = arith.shli %wide, %shift : i128
  %odd = arith.trunci %b : i8 to i7
  %three = arith.constant 3 : i32
  %power = math.ipowi %three, %three : i32
  %zeros = math.ctlz %three : i32
  %index = index.castu %a : i8 to index
  %bits = index.sizeof
  %rest = index.remu %index, %bits
  return %product, %floor, %sum, %carry, %wide, %huge, %odd, %power, %zeros, %rest
    : i8, i8, i8, i1, i128, i128, i7, i32, i32, index
}

// -----

// Floats round in their own format.
func.func @main() -> (f16, f16, f16, bf16, f32, f32, f32, f64, f32, f32, i32, f128, f8E4M3FN) {
  %tenth = arith.constant 0.1 : f32
  %near = arith.truncf %tenth : f32 to f16
  %up = arith.truncf %tenth upward : f32 to f16
  %square = arith.mulf %near, %near : f16
  %brain = arith.truncf %tenth toward_zero : f32 to bf16
  %zero = arith.constant 0.0 : f32
  %nan = arith.divf %zero, %zero : f32
  %skipped = arith.maxnumf %nan, %tenth : f32
  %exp = math.exp %tenth : f32
  %double = arith.constant 1.0e10 : f64
  %fused = math.fma %double, %double, %double : f64
  %minus = arith.constant -3 : i32
  %power = math.fpowi %tenth, %minus : f32, i32
  %erf = math.erf %tenth : f32
  %whole = arith.fptosi %exp : f32 to i32
  %quad = arith.sitofp %minus : i32 to f128
  %tiny = arith.truncf %tenth : f32 to f8E4M3FN
  return %near, %up, %square, %brain, %nan, %skipped, %exp, %fused, %power, %erf, %whole, %quad, %tiny
    : f16, f16, f16, bf16, f32, f32, f32, f64, f32, f32, i32, f128, f8E4M3FN
}

// -----

func.func @main() -> (complex<f64>, complex<f64>, f64, complex<f32>, f32, i1) {
  %z = complex.constant [3.0, 4.0] : complex<f64>
  %square = complex.mul %z, %z : complex<f64>
  %back = complex.div %square, %z : complex<f64>
  %size = complex.abs %z : complex<f64>
  %re = arith.constant -4.0 : f32
  %im = arith.constant 0.0 : f32
  %w = complex.create %re, %im : complex<f32>
  %root = complex.sqrt %w : complex<f32>
  %part = complex.im %root : complex<f32>
  %same = complex.eq %z, %square : complex<f64>
  return %square, %back, %size, %root, %part, %same : complex<f64>, complex<f64>, f64, complex<f32>, f32, i1
}

// -----

// The same ops work on each element of a vector or a tensor.
func.func @main() -> (vector<2x2xi32>, tensor<3xf32>) {
  %v = arith.constant dense<[[1, -2], [3, -4]]> : vector<2x2xi32>
  %ones = arith.constant dense<1> : vector<2x2xi32>
  %below = arith.cmpi slt, %v, %ones : vector<2x2xi32>
  %chosen = arith.select %below, %ones, %v : vector<2x2xi1>, vector<2x2xi32>
  %t = arith.constant sparse<[[0], [2]], [4.0, 9.0]> : tensor<3xf32>
  %roots = math.sqrt %t : tensor<3xf32>
  return %chosen, %roots : vector<2x2xi32>, tensor<3xf32>
}

// -----

// Poison is harmless until it is needed.
func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %no = arith.constant false
  // expected-note @below {{the result of this op is undefined}}
  %quotient = arith.divsi %one, %zero : i32
  %safe = arith.select %no, %quotient, %one : i32
  vector.print %safe : i32
  %sum = arith.addi %quotient, %one : i32
  // expected-error @below {{returns poison}}
  return %sum : i32
}

// -----

// The bits of a constant beyond its elements' width do not count.
func.func @main() -> tensor<2xi32> {
  %nibbles = arith.constant dense<"0xFF13"> : tensor<2xi4>
  %wide = arith.extui %nibbles : tensor<2xi4> to tensor<2xi32>
  return %wide : tensor<2xi32>
}

// -----

// An unrealized cast keeps an integer's value.
func.func @main() -> (i32, i32, i256) {
  %byte = arith.constant -56 : i8
  %large = arith.constant 0x10000000000000005 : i128
  %unsigned = builtin.unrealized_conversion_cast %byte : i8 to ui8
  %negative = builtin.unrealized_conversion_cast %byte : i8 to i32
  %positive = builtin.unrealized_conversion_cast %unsigned : ui8 to i32
  %wider = builtin.unrealized_conversion_cast %large : i128 to i256
  return %negative, %positive, %wider : i32, i32, i256
}
