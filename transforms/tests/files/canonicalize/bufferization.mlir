// ARGS: --canonicalize

func.func @a_layout_is_cast_only_if_it_is_sure_to_suit(%dense: memref<?x?xf32>, %any: memref<?x?xf32, strided<[?, 1]>>)
    -> (memref<?x?xf32, strided<[?, ?], offset: ?>>, memref<?x?xf32>) {
  %0 = bufferization.to_tensor %dense : memref<?x?xf32> to tensor<?x?xf32>
  %cast = bufferization.to_buffer %0 : tensor<?x?xf32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %1 = bufferization.to_tensor %any : memref<?x?xf32, strided<[?, 1]>> to tensor<?x?xf32>
  %copied = bufferization.to_buffer %1 : tensor<?x?xf32> to memref<?x?xf32>
  return %cast, %copied : memref<?x?xf32, strided<[?, ?], offset: ?>>, memref<?x?xf32>
}

func.func @a_written_buffer_is_another_tensor(%t: tensor<f32>, %x: f32) -> (tensor<f32>, tensor<f32>, f32) {
  %m = bufferization.to_buffer %t : tensor<f32> to memref<f32>
  %before = bufferization.to_tensor %m : memref<f32> to tensor<f32>
  memref.store %x, %m[] : memref<f32>
  %after = bufferization.to_tensor %m : memref<f32> to tensor<f32>
  %y = memref.load %m[] : memref<f32>
  return %before, %after, %y : tensor<f32>, tensor<f32>, f32
}

func.func @sizes(%n: index) -> (tensor<?x?xf32>, index) {
  %c1 = arith.constant 1 : index
  %t = bufferization.alloc_tensor(%c1, %n) : tensor<?x?xf32>
  %m = bufferization.to_buffer %t : tensor<?x?xf32> to memref<?x?xf32>
  %size = memref.dim %m, %c1 : memref<?x?xf32>
  return %t, %size : tensor<?x?xf32>, index
}

func.func @a_clone_stays_if_another_free_comes_first(%a: memref<f32>, %b: memref<f32>) -> (memref<f32>, memref<f32>) {
  %kept = bufferization.clone %a : memref<f32> to memref<f32>
  %moved = bufferization.clone %b : memref<f32> to memref<f32>
  memref.dealloc %b : memref<f32>
  %unknown = "other.make"() : () -> memref<f32>
  memref.dealloc %unknown : memref<f32>
  memref.dealloc %a : memref<f32>
  return %kept, %moved : memref<f32>, memref<f32>
}

func.func @dealloc_lists(%a: memref<f32>, %b: memref<f32>, %p: i1, %q: i1) -> (i1, i1, i1) {
  %never = arith.constant false
  %unused = memref.alloc() : memref<2xf32>
  %used = memref.alloc() : memref<2xf32>
  "other.use"(%used) : (memref<2xf32>) -> ()
  %base:4 = memref.extract_strided_metadata %used : memref<2xf32> -> memref<f32>, index, index, index
  %owns:2 = bufferization.dealloc (%a, %b, %a, %unused, %base#0 : memref<f32>, memref<f32>, memref<f32>, memref<2xf32>, memref<f32>)
      if (%p, %never, %q, %p, %q) retain (%b, %b : memref<f32>, memref<f32>)
  %none = bufferization.dealloc (%a : memref<f32>) if (%never) retain (%b : memref<f32>)
  return %owns#0, %owns#1, %none : i1, i1, i1
}
