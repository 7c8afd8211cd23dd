func.func @accesses(%p: !llvm.ptr, %q: !llvm.ptr<3>) {
  %a = llvm.load %p : !llvm.ptr -> f64
  %b = llvm.load volatile %q atomic syncscope("agent") acquire {alignment = 4 : i64} : !llvm.ptr<3> -> i32
  %c = llvm.load %p invariant {nontemporal} : !llvm.ptr -> !llvm.ptr
  llvm.store %a, %c : f64, !llvm.ptr
  llvm.store volatile %b, %q atomic release {alignment = 4 : i64} : i32, !llvm.ptr<3>
  "llvm.store"(%a, %p) : (f64, !llvm.ptr) -> ()
  return
}

// -----

func.func @bad(%p: !llvm.ptr) {
  // expected-error @below {{has `ordering`, so it needs `alignment`}}
  %a = llvm.load %p atomic monotonic : !llvm.ptr -> i32
  return
}

// -----

func.func @bad(%p: !llvm.ptr) {
  // expected-error @below {{only writes}}
  llvm.store %p, %p atomic acquire {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
  return
}

// -----

func.func @bad(%p: !llvm.ptr) {
  // expected-error @below {{has no `ordering`, so it cannot have `syncscope`}}
  %a = "llvm.load"(%p) <{ordering = 0 : i64, syncscope = "agent"}> : (!llvm.ptr) -> i32
  return
}
