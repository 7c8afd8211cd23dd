// ARGS: --transform-interpreter

func.func @scratch(%n: index, %x: f32) {
  scf.for %i = %n to %n step %n {
    %empty = tensor.empty() : tensor<4xf32>
    %filled = tensor.insert %x into %empty[%i] : tensor<4xf32>
    %read = tensor.extract %filled[%i] : tensor<4xf32>
    vector.print %read : f32
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @bufferize(%f: !transform.any_op {transform.consumed}) -> !transform.any_op {
    %new = transform.bufferization.one_shot_bufferize %f : (!transform.any_op) -> !transform.any_op
    transform.yield %new : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %empty = transform.structured.match ops{["tensor.empty"]} in %root : (!transform.any_op) -> !transform.op<"tensor.empty">
    %f = transform.get_parent_op %empty {isolated_from_above} : (!transform.op<"tensor.empty">) -> !transform.any_op
    transform.sequence %f : !transform.any_op failures(suppress) {
    ^bb0(%inner: !transform.any_op):
      %misfit = transform.cast %inner : !transform.any_op to !transform.op<"scf.for">
      transform.bufferization.eliminate_empty_tensors %inner : !transform.any_op
    }
    %allocation = transform.bufferization.empty_tensor_to_alloc_tensor %empty : (!transform.op<"tensor.empty">) -> !transform.op<"bufferization.alloc_tensor">
    %new = transform.include @bufferize failures(propagate) (%f) : (!transform.any_op) -> !transform.any_op
    transform.bufferization.buffer_loop_hoisting %new : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f() {
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    %inside = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{consumed here}}
    %new = transform.bufferization.one_shot_bufferize %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{uses a handle whose ops were consumed}}
    transform.bufferization.buffer_loop_hoisting %inside : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{includes itself}}
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.include @__transform_main failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{is not a transform that irdl can run}}
    "transform.loop.unroll"(%root) : (!transform.any_op) -> ()
    transform.yield
  }
}
