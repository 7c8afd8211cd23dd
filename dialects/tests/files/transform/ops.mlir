module attributes {transform.with_named_sequence} {
  transform.named_sequence private @elsewhere(!transform.any_op {transform.readonly})
  transform.named_sequence @all(%root: !transform.any_op {transform.consumed}) {
    %found = transform.structured.match ops{["linalg.fill"]} interface{LinalgOp} attributes {tag} filter_result_type = f32 filter_operand_types = [f32] in %root : (!transform.any_op) -> !transform.any_op
    %both = transform.merge_handles deduplicate %found, %root : !transform.any_op
    %parent = transform.get_parent_op %both {nth_parent = 2} : (!transform.any_op) -> !transform.any_op
    %first = transform.sequence %root, %found : (!transform.any_op, !transform.any_op) -> !transform.any_op failures(propagate) {
    ^bb0(%a: !transform.any_op, %b: !transform.any_op):
      transform.include @elsewhere failures(suppress) (%b) : (!transform.any_op) -> ()
      transform.yield %a : !transform.any_op
    }
    %new = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %root {memcpy_op = "linalg.copy"} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
  transform.sequence failures(suppress) {
  ^bb0(%root: !transform.any_op):
  }
}

// -----

// expected-error @below {{must stand in a module with the attribute}}
transform.named_sequence @unmarked() {
  transform.yield
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{must be marked `transform.consumed`}}
  transform.named_sequence @consumes(%root: !transform.any_op {transform.readonly}) {
    // expected-note @below {{consumed here}}
    %new = transform.bufferization.one_shot_bufferize %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
