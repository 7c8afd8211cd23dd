// ARGS: --symbol-dce

func.func @main() attributes {test.list = [{entry = @in_attribute}], test.opaque = #test.ref<@"in text">} {
  call @called() : () -> ()
  "test.use"() {target = @library::@wanted} : () -> ()
  return
}
func.func private @called()
func.func private @in_attribute()
func.func private @"in text"()
func.func nested @unused()
func.func private @ping() {
  call @pong() : () -> ()
  return
}
func.func private @pong() {
  call @ping() : () -> ()
  return
}
module @library {
  func.func nested @wanted()
  func.func nested @unwanted()
}
