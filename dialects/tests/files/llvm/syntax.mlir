llvm.mlir.global private constant @g(dense<[1,2]> : tensor<2xi32>) {addr_space = 0 : i32, alignment = 64 : i64} : !llvm.array<2 x i32>
llvm.mlir.global internal constant @s("ab\00")
llvm.mlir.global external hidden thread_local unnamed_addr @e() : i32
llvm.mlir.global @u() : !llvm.struct<(i32, ptr)> {
 %0 = llvm.mlir.undef : !llvm.struct<(i32, ptr)>
 llvm.return %0 : !llvm.struct<(i32, ptr)>
}
llvm.mlir.global weak @w(3 : i32) : i32
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func internal fastcc @h(%a: !llvm.struct<packed (i8, struct<"name", (i32)>)> {a.b}, %t: !llvm.struct<"o", opaque>) attributes {no_inline, passthrough=["a"], dso_local} { llvm.return }
llvm.func weak hidden unnamed_addr @h2() { llvm.return }
llvm.func @f(%p: !llvm.ptr, %i: i64, %x: f32, %v: vector<4xf32>, %m: vector<4xi1>, %c: i1, %w: i32, %ps: vector<4x!llvm.ptr>, %vi: vector<4xi32>) -> f32 {
 %0 = llvm.call @printf(%p, %i) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
 %1 = llvm.getelementptr inbounds %p[%i, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i32,i32)>
 %2 = llvm.getelementptr nusw|nuw %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
 %3 = llvm.alloca %i x f32 {alignment = 8} : (i64) -> !llvm.ptr
 %4 = llvm.fcmp "_true" %x, %x {fastmathFlags = #llvm.fastmath<fast>} : f32
 %5 = llvm.icmp "ult" %p, %p : !llvm.ptr
 %6 = llvm.select %c, %x, %x {fastmathFlags = #llvm.fastmath<nnan,reassoc,contract>} : i1, f32
 %7 = llvm.cmpxchg weak volatile %p, %i, %i syncscope("a") acq_rel monotonic {alignment = 8} : !llvm.ptr, i64
 %8 = llvm.atomicrmw volatile _and %p, %i syncscope("a") acq_rel : !llvm.ptr, i64
 %9 = llvm.zext nneg %w : i32 to i64
 %10 = llvm.trunc %i overflow<nsw> : i64 to i32
 %11 = llvm.or disjoint %i, %i : i64
 %12 = llvm.udiv exact %i, %i : i64
 %13 = llvm.fpext %x : f32 to f64
 %14 = llvm.freeze %i : i64
 %15 = llvm.intr.smax(%i, %i) : (i64, i64) -> i64
 %16 = "llvm.intr.ctlz"(%i) <{is_zero_poison = false}> : (i64) -> i64
 %17 = "llvm.intr.abs"(%i) <{is_int_min_poison = false}> : (i64) -> i64
 %18 = llvm.intr.ctpop(%i) : (i64) -> i64
 %19 = llvm.intr.powi(%x, %w) : (f32, i32) -> f32
 %20 = "llvm.intr.is.fpclass"(%x) <{bit = 3 : i32}> : (f32) -> i1
 %21 = llvm.intr.vector.reduce.fmax(%v) : (vector<4xf32>) -> f32
 %22 = "llvm.intr.masked.expandload"(%p, %m, %v) : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
 "llvm.intr.masked.compressstore"(%v, %p, %m) : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
 llvm.intr.masked.scatter %v, %ps, %m {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
 %23 = llvm.intr.masked.load %p, %m {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
 %24 = llvm.intr.stepvector : vector<4xi32>
 %25 = llvm.intr.sincos(%x) : (f32) -> !llvm.struct<(f32,f32)>
 %26 = llvm.intr.maximum(%x, %x) : (f32,f32) -> f32
 %32 = llvm.extractvalue %7[0] {a} : !llvm.struct<(i64,i1)>
 %33 = llvm.mlir.constant(true) : i1
 %34 = llvm.mlir.constant([1.0 : f32, 2.0 : f32]) : !llvm.struct<(f32,f32)>
 %35 = llvm.mlir.constant(1) : i64
 %36 = llvm.uitofp nneg %w : i32 to f32
 %37 = llvm.shufflevector %v, %v [0, -1] {a} : vector<4xf32>
 llvm.call tail @h2() : () -> ()
 llvm.intr.assume %c : i1
 llvm.intr.assume %c ["separate_storage"(%p, %p : !llvm.ptr, !llvm.ptr), "x"()] : i1
 "llvm.intr.memmove"(%p, %p, %i) <{isVolatile=false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
 llvm.intr.trap
 llvm.cond_br %c weights([1,2]), ^a, ^b(%i : i64)
^a:
 llvm.switch %i : i64, ^b(%i : i64) [ -1: ^a2, 4: ^b(%i : i64) ]
^a2:
 llvm.switch %i : i64, ^b(%i : i64) []
^b(%q: i64):
 llvm.return {a} %x : f32
}

// -----

// expected-error @below {{can have only one result}}
llvm.func @pair() -> (i32, i32)

// -----

llvm.func @bad(%pair: !llvm.struct<(i32, f32)>) {
  // expected-error @below {{finds no member [2]}}
  %0 = llvm.extractvalue %pair[2] : !llvm.struct<(i32, f32)>
  llvm.return
}

// -----

// expected-note @below {{the function}}
llvm.func @takes(i32)
llvm.func @bad(%x: f32) {
  // expected-error @below {{uses @takes as !llvm.func<void (f32)>}}
  llvm.call @takes(%x) : (f32) -> ()
  llvm.return
}

// -----

llvm.func @bad() {
  // expected-error @below {{has a value that is no vector<3xf32>}}
  %0 = llvm.mlir.constant(dense<1.0> : vector<2xf32>) : vector<3xf32>
  llvm.return
}

// -----

llvm.func @bad(%p: !llvm.ptr, %i: i64) {
  // expected-error @below {{has an index that picks no member}}
  %0 = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i32, i32)>
  llvm.return
}

// -----

llvm.func @bad(%v: vector<2xf32>) {
  // expected-error @below {{has a mask beyond its 4 lanes}}
  %0 = llvm.shufflevector %v, %v [4] : vector<2xf32>
  llvm.return
}

// -----

// expected-error @below {{cannot hold !llvm.void}}
llvm.func @bad(!llvm.array<2 x void>)
