// Each element is the one before it plus one, which only the order of the loop makes so. The second call is safe.
// PASSES: --optimize-kernels; --check-passes
// PASSES: --pass-pipeline=builtin.module(func.func(optimize-kernels))
// GIVES: 64 64
!part = memref<64xi32, strided<[1], offset: ?>>
func.func private @count(%from: !part, %ones: memref<64xi32>, %to: !part) {
  linalg.add ins(%from, %ones : !part, memref<64xi32>) outs(%to : !part)
  return
}
func.func @main() -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %c127 = arith.constant 127 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %all = memref.alloca() : memref<128xi32>
  %ones = memref.alloca() : memref<64xi32>
  linalg.fill ins(%zero : i32) outs(%all : memref<128xi32>)
  linalg.fill ins(%one : i32) outs(%ones : memref<64xi32>)
  %first = memref.subview %all[%c0] [64] [1] : memref<128xi32> to !part
  %shifted = memref.subview %all[%c1] [64] [1] : memref<128xi32> to !part
  %second = memref.subview %all[%c64] [64] [1] : memref<128xi32> to !part
  call @count(%first, %ones, %shifted) : (!part, memref<64xi32>, !part) -> ()
  %a = memref.load %all[%c64] : memref<128xi32>
  call @count(%first, %ones, %second) : (!part, memref<64xi32>, !part) -> ()
  %b = memref.load %all[%c127] : memref<128xi32>
  return %a, %b : i32, i32
}

// -----

// All elements of the output are one, by a stride of 0 that is static, and by one that is not.
// PASSES: --optimize-kernels; --check-passes
// PASSES: --pass-pipeline=builtin.module(func.func(optimize-kernels))
// GIVES: 65 129
!same = memref<64xi32, strided<[0]>>
!any = memref<64xi32, strided<[?]>>
func.func @main() -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %cell = memref.alloca() : memref<i32>
  %ones = memref.alloca() : memref<64xi32>
  memref.store %one, %cell[] : memref<i32>
  linalg.fill ins(%one : i32) outs(%ones : memref<64xi32>)
  %same = memref.reinterpret_cast %cell to offset: [0], sizes: [64], strides: [0] : memref<i32> to !same
  linalg.add ins(%same, %ones : !same, memref<64xi32>) outs(%same : !same)
  %a = memref.load %cell[] : memref<i32>
  %any = memref.cast %same : !same to !any
  linalg.add ins(%any, %ones : !any, memref<64xi32>) outs(%any : !any)
  %b = memref.load %cell[] : memref<i32>
  return %a, %b : i32, i32
}

// -----

// An input that is read backwards, a sum of no terms, and a division that must not see the element after its last.
// PASSES: --optimize-kernels; --check-passes
// PASSES: --pass-pipeline=builtin.module(func.func(optimize-kernels))
// GIVES: 39 7
!backward = memref<40xindex, strided<[-1], offset: 39>>
func.func private @sum(%terms: memref<40x?xindex>, %sums: memref<40xindex>) {
  linalg.reduce { arith.addi } ins(%terms : memref<40x?xindex>) outs(%sums : memref<40xindex>) dimensions = [1]
  return
}
func.func @main() -> (index, index) {
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %numbers = memref.alloca() : memref<40xindex>
  %turned = memref.alloca() : memref<40xindex>
  linalg.map outs(%numbers : memref<40xindex>) (%old: index) {
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  %backward = memref.reinterpret_cast %numbers to offset: [39], sizes: [40], strides: [-1] : memref<40xindex> to !backward
  linalg.copy ins(%backward : !backward) outs(%turned : memref<40xindex>)
  %none = memref.alloca(%c0) : memref<40x?xindex>
  call @sum(%none, %turned) : (memref<40x?xindex>, memref<40xindex>) -> ()
  %a = memref.load %turned[%c0] : memref<40xindex>
  %b = memref.load %turned[%c32] : memref<40xindex>
  return %a, %b : index, index
}
