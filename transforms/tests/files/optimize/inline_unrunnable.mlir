// ARGS: --inline

// What keeps a call.
func.func private @marked() attributes {no_inline} { return }
func.func private @plain() { return }
func.func private @unknown() {
  "other.op"() : () -> ()
  return
}
func.func private @copied(%p: !llvm.ptr {llvm.byval = i32}) { return }
func.func private @protected(%t: tensor<i32> {bufferization.writable = false}, %x: i32) -> tensor<i32> {
  %u = tensor.insert %x into %t[] : tensor<i32>
  return %u : tensor<i32>
}
func.func private @only_read(%t: tensor<i32> {bufferization.writable = false}) -> i32 {
  %x = tensor.extract %t[] : tensor<i32>
  return %x : i32
}
func.func @calls(%p: !llvm.ptr, %t: tensor<i32>) -> tensor<i32> {
  call @marked() : () -> ()
  call @plain() {no_inline} : () -> ()
  call @unknown() : () -> ()
  call @copied(%p) : (!llvm.ptr) -> ()
  "other.region"() ({
    func.call @plain() : () -> ()
    "other.end"() : () -> ()
  }) : () -> ()
  %x = call @only_read(%t) : (tensor<i32>) -> i32
  %u = call @protected(%t, %x) : (tensor<i32>, i32) -> tensor<i32>
  return %u : tensor<i32>
}

// -----

// A recursion through a value, and a function that does not return.
func.func private @run(%f: () -> ()) {
  call_indirect %f() : () -> ()
  return
}
func.func @spin() {
  %f = constant @spin : () -> ()
  call @run(%f) : (() -> ()) -> ()
  return
}
func.func private @give_up() {
  ub.unreachable
}
func.func @fail(%x: i32) {
  vector.print %x : i32
  call @give_up() : () -> ()
  vector.print %x : i32
  return
}
