// ARGS: --canonicalize="enable-patterns=arith.subi,scf.if.inline_taken_branch disable-patterns=join_constants"

func.func @f(%x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %c3 = arith.constant 3 : i32
  %minus = arith.constant -1 : i32
  %true = arith.constant true
  %0 = arith.subi %x, %y : i32
  %enabled = arith.subi %0, %x : i32
  %1 = arith.subi %x, %c3 : i32
  %disabled = arith.subi %1, %c3 : i32
  %2 = arith.muli %y, %minus : i32
  %not_enabled = arith.addi %x, %2 : i32
  %taken = scf.if %true -> i32 {
    scf.yield %x : i32
  } else {
    scf.yield %y : i32
  }
  return %enabled, %disabled, %not_enabled, %taken : i32, i32, i32, i32
}
