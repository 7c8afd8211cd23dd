%0 = "other.op"() <{property = 1 : i8}> ({
^entry(%argument: !other.type<"text", [1, (2)]>):
  "other.end"() : () -> ()
}, {
}) {plain = #other.attribute, quoted = #other<"with > inside">, typed = #other.value<a -> b> : i32} : () -> !other.handle

// -----

// expected-error @below {{other.op}}
other.op

// -----

// expected-error @below {{builtin.absent}}
"builtin.absent"() : () -> ()
