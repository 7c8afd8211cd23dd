// The body of a generate does not move below a store.
// PASSES: --canonicalize; --one-shot-bufferize=bufferize-function-boundaries
// GIVES: 5
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %before = arith.constant 5 : i32
  %after = arith.constant 70 : i32
  %cell = memref.alloc() : memref<1x1xi32>
  memref.store %before, %cell[%c0, %c0] : memref<1x1xi32>
  %view = bufferization.to_tensor %cell restrict : memref<1x1xi32> to tensor<1x1xi32>
  %kept = tensor.generate {
  ^bb0(%i: index, %j: index):
    %v = tensor.extract %view[%j, %i] : tensor<1x1xi32>
    tensor.yield %v : i32
  } : tensor<1x1xi32>
  memref.store %after, %cell[%c0, %c0] : memref<1x1xi32>
  %x = tensor.extract %kept[%c0, %c0] : tensor<1x1xi32>
  return %x : i32
}

// -----

// Two transposes are not joined across a store.
// PASSES: --canonicalize; --one-shot-bufferize=bufferize-function-boundaries
// GIVES: 5
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %before = arith.constant 5 : i32
  %after = arith.constant 70 : i32
  %cell = memref.alloc() : memref<1x1xi32>
  memref.store %before, %cell[%c0, %c0] : memref<1x1xi32>
  %view = bufferization.to_tensor %cell restrict : memref<1x1xi32> to tensor<1x1xi32>
  %e = tensor.empty() : tensor<1x1xi32>
  %turned = linalg.transpose ins(%view : tensor<1x1xi32>) outs(%e : tensor<1x1xi32>) permutation = [1, 0]
  memref.store %after, %cell[%c0, %c0] : memref<1x1xi32>
  %f = tensor.empty() : tensor<1x1xi32>
  %kept = linalg.transpose ins(%turned : tensor<1x1xi32>) outs(%f : tensor<1x1xi32>) permutation = [1, 0]
  %x = tensor.extract %kept[%c0, %c0] : tensor<1x1xi32>
  return %x : i32
}

// -----

// An insertion of a whole tensor is a copy.
// PASSES: --canonicalize; --one-shot-bufferize=bufferize-function-boundaries
// GIVES: 5
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %before = arith.constant 5 : i32
  %after = arith.constant 70 : i32
  %cell = memref.alloc() : memref<1x1xi32>
  memref.store %before, %cell[%c0, %c0] : memref<1x1xi32>
  %view = bufferization.to_tensor %cell restrict : memref<1x1xi32> to tensor<1x1xi32>
  %e = tensor.empty() : tensor<1x1xi32>
  %kept = tensor.insert_slice %view into %e[0, 0] [1, 1] [1, 1] : tensor<1x1xi32> into tensor<1x1xi32>
  memref.store %after, %cell[%c0, %c0] : memref<1x1xi32>
  %x = tensor.extract %kept[%c0, %c0] : tensor<1x1xi32>
  return %x : i32
}

// -----

// So is adding zero.
// PASSES: --canonicalize; --convert-elementwise-to-linalg; --one-shot-bufferize=bufferize-function-boundaries
// GIVES: 5
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %before = arith.constant 5 : i32
  %after = arith.constant 70 : i32
  %cell = memref.alloc() : memref<1x1xi32>
  memref.store %before, %cell[%c0, %c0] : memref<1x1xi32>
  %view = bufferization.to_tensor %cell restrict : memref<1x1xi32> to tensor<1x1xi32>
  %zero = arith.constant dense<0> : tensor<1x1xi32>
  %kept = arith.addi %view, %zero : tensor<1x1xi32>
  memref.store %after, %cell[%c0, %c0] : memref<1x1xi32>
  %x = tensor.extract %kept[%c0, %c0] : tensor<1x1xi32>
  return %x : i32
}

// -----

// A callee keeps its copy, even when the pass runs on each function by itself.
// PASSES: --canonicalize; --one-shot-bufferize=bufferize-function-boundaries
// PASSES: --pass-pipeline=builtin.module(func.func(canonicalize),one-shot-bufferize{bufferize-function-boundaries})
// GIVES: 5
func.func @copy(%t: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %copy = tensor.concat dim(0) %t : (tensor<1x1xi32>) -> tensor<1x1xi32>
  return %copy : tensor<1x1xi32>
}
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %before = arith.constant 5 : i32
  %after = arith.constant 70 : i32
  %cell = memref.alloc() : memref<1x1xi32>
  memref.store %before, %cell[%c0, %c0] : memref<1x1xi32>
  %view = bufferization.to_tensor %cell restrict : memref<1x1xi32> to tensor<1x1xi32>
  %kept = call @copy(%view) : (tensor<1x1xi32>) -> tensor<1x1xi32>
  memref.store %after, %cell[%c0, %c0] : memref<1x1xi32>
  %x = tensor.extract %kept[%c0, %c0] : tensor<1x1xi32>
  return %x : i32
}

// -----

// Equal tensors stay apart if one of them is freed.
// PASSES: --cse; --one-shot-bufferize=bufferize-function-boundaries
// GIVES: 12
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %six = arith.constant 6 : i32
  %first = tensor.splat %six : tensor<2xi32>
  %a = tensor.extract %first[%c0] : tensor<2xi32>
  bufferization.dealloc_tensor %first : tensor<2xi32>
  %second = tensor.splat %six : tensor<2xi32>
  %c1 = arith.constant 1 : index
  %b = tensor.extract %second[%c1] : tensor<2xi32>
  %sum = arith.addi %a, %b : i32
  return %sum : i32
}

// -----

// The indices of nested structured ops differ.
// PASSES: --cse
// GIVES: ( 0, 1, 2 )
#id = affine_map<(i) -> (i)>
func.func @main() -> tensor<3xindex> {
  %c1 = arith.constant 1 : index
  %e = tensor.empty() : tensor<3xindex>
  %outer = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%e : tensor<3xindex>) {
  ^bb0(%unused: index):
    %i = linalg.index 0 : index
    %inner = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%e : tensor<3xindex>) {
    ^bb0(%unread: index):
      %j = linalg.index 0 : index
      %product = arith.muli %i, %j : index
      linalg.yield %product : index
    } -> tensor<3xindex>
    %x = tensor.extract %inner[%c1] : tensor<3xindex>
    linalg.yield %x : index
  } -> tensor<3xindex>
  return %outer : tensor<3xindex>
}

// -----

// The body of a pad runs for its effects, whether or not the result is used or is a fill.
// PASSES: --canonicalize
// PASSES: --cse
// GIVES: 8 8 8
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %eight = arith.constant 8 : i32
  %e = tensor.empty() : tensor<2xi32>
  %filled = linalg.fill ins(%eight : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %unused = tensor.pad %filled low[1] high[0] {
  ^bb0(%i: index):
    vector.print %eight : i32
    tensor.yield %eight : i32
  } : tensor<2xi32> to tensor<3xi32>
  %used = tensor.pad %filled low[0] high[1] {
  ^bb0(%i: index):
    vector.print %eight : i32
    tensor.yield %eight : i32
  } : tensor<2xi32> to tensor<3xi32>
  %x = tensor.extract %used[%c0] : tensor<3xi32>
  return %x : i32
}

// -----

// With a stride of 0, what was inserted does not come out again.
// PASSES: --canonicalize
// GIVES: ( 4, 4 )
func.func @round_trip(%part: tensor<2xi32>, %whole: tensor<3xi32>, %stride: index) -> tensor<2xi32> {
  %put = tensor.insert_slice %part into %whole[1] [2] [%stride] : tensor<2xi32> into tensor<3xi32>
  %got = tensor.extract_slice %put[1] [2] [%stride] : tensor<3xi32> to tensor<2xi32>
  return %got : tensor<2xi32>
}
func.func @main() -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %part = arith.constant dense<[3, 4]> : tensor<2xi32>
  %whole = arith.constant dense<0> : tensor<3xi32>
  %got = call @round_trip(%part, %whole, %c0) : (tensor<2xi32>, tensor<3xi32>, index) -> tensor<2xi32>
  return %got : tensor<2xi32>
}

// -----

// A loop that would write a tensor copies it first, even if it never runs.
// PASSES: --canonicalize; --one-shot-bufferize=bufferize-function-boundaries
// GIVES: 5
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %before = arith.constant 5 : i32
  %after = arith.constant 70 : i32
  %cell = memref.alloc() : memref<2xi32>
  linalg.fill ins(%before : i32) outs(%cell : memref<2xi32>)
  %view = bufferization.to_tensor %cell restrict : memref<2xi32> to tensor<2xi32>
  %kept = scf.for %i = %c0 to %c0 step %c1 iter_args(%t = %view) -> tensor<2xi32> {
    %next = tensor.insert %after into %t[%i] : tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  memref.store %after, %cell[%c0] : memref<2xi32>
  %x = tensor.extract %kept[%c0] : tensor<2xi32>
  return %x : i32
}

// -----

// An affine symbol does not become an argument of a loop's region.
// PASSES: --canonicalize
// GIVES: 3
func.func @count(%m: memref<4xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %last = scf.while (%i = %c0) : (index) -> index {
    %place = arith.addi %n, %n : index
    %more = arith.cmpi slt, %i, %c4 : index
    scf.if %more {
      affine.store %i, %m[symbol(%place)] : memref<4xindex>
    }
    scf.condition(%more) %i : index
  } do {
  ^bb0(%i: index):
    %next = arith.addi %i, %c1 : index
    scf.yield %next : index
  }
  return
}
func.func @main() -> index {
  %c1 = arith.constant 1 : index
  %m = memref.alloca() : memref<4xindex>
  call @count(%m, %c1) : (memref<4xindex>, index) -> ()
  %x = affine.load %m[2] : memref<4xindex>
  return %x : index
}

// -----
// Equal tensors stay apart if one is written as a memref, and equal reads if a store comes between them.
// PASSES: --cse; ONE_SHOT
// GIVES: 0 1 7
func.func @main() -> (i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %seven = arith.constant 7 : i8
  %a = tensor.splat %zero : tensor<i8>
  %b = tensor.splat %zero : tensor<i8>
  %written = bufferization.to_buffer %a : tensor<i8> to memref<i8>
  %kept = bufferization.to_buffer %b : tensor<i8> to memref<i8>
  memref.store %one, %written[] : memref<i8>
  %still_zero = memref.load %kept[] : memref<i8>
  %m = memref.alloca() : memref<i8>
  memref.store %one, %m[] : memref<i8>
  %shown = bufferization.to_tensor %m restrict : memref<i8> to tensor<i8>
  %before = tensor.extract %shown[] : tensor<i8>
  memref.store %seven, %m[] : memref<i8>
  %after = tensor.extract %shown[] : tensor<i8>
  return %still_zero, %before, %after : i8, i8, i8
}
