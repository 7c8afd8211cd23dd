// ARGS: --mlir-print-op-generic --mlir-print-local-scope
// The payloads and maps that the custom forms leave out.

func.func @fill(%v0: f32, %v1: memref<2xf32>) {
  linalg.fill ins(%v0 : f32) outs(%v1 : memref<2xf32>)
  return
}

func.func @random(%v0: f64, %v1: f64, %v2: i32, %v3: memref<2x2xf32>) {
  linalg.fill_rng_2d ins(%v0, %v1, %v2 : f64, f64, i32) outs(%v3 : memref<2x2xf32>)
  return
}

func.func @booleans(%v0: memref<2xi1>, %v1: memref<2xi1>, %v2: memref<i1>) {
  linalg.dot ins(%v0, %v1 : memref<2xi1>, memref<2xi1>) outs(%v2 : memref<i1>)
  return
}

func.func @complex(%v0: memref<2x2xcomplex<f32>>, %v1: memref<2xcomplex<f32>>, %v2: memref<2xcomplex<f32>>) {
  linalg.matvec ins(%v0, %v1 : memref<2x2xcomplex<f32>>, memref<2xcomplex<f32>>) outs(%v2 : memref<2xcomplex<f32>>)
  return
}

func.func @wider_complex(%v0: memref<2xcomplex<f32>>, %v1: memref<2xcomplex<f64>>) {
  linalg.copy ins(%v0 : memref<2xcomplex<f32>>) outs(%v1 : memref<2xcomplex<f64>>)
  return
}

func.func @real_to_complex(%v0: memref<2xi8>, %v1: memref<2xcomplex<f64>>) {
  linalg.copy ins(%v0 : memref<2xi8>) outs(%v1 : memref<2xcomplex<f64>>)
  return
}

func.func @unsigned(%v0: memref<2xi8>, %v1: memref<2xf32>) {
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%v0 : memref<2xi8>) outs(%v1 : memref<2xf32>)
  return
}

func.func @reciprocal(%v0: memref<2xf16>, %v1: memref<2xf16>) {
  linalg.reciprocal ins(%v0 : memref<2xf16>) outs(%v1 : memref<2xf16>)
  return
}

func.func @select(%v0: memref<2xi1>, %v1: memref<2xf32>, %v2: memref<2xf32>, %v3: memref<2xf32>) {
  linalg.elementwise kind=#linalg.elementwise_kind<select> ins(%v0, %v1, %v2 : memref<2xi1>, memref<2xf32>, memref<2xf32>) outs(%v3 : memref<2xf32>)
  return
}

func.func @quantized(%v0: memref<1x5x6x2xi8>, %v1: memref<2x2x2xi8>, %v2: i32, %v3: i32, %v4: memref<1x2x2x2xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwc_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<3> : tensor<2xi64>} ins(%v0, %v1, %v2, %v3 : memref<1x5x6x2xi8>, memref<2x2x2xi8>, i32, i32) outs(%v4 : memref<1x2x2x2xi32>)
  return
}

func.func @pooling(%v0: memref<1x4x1xi8>, %v1: memref<2xf32>, %v2: memref<1x3x1xi16>) {
  linalg.pooling_nwc_max_unsigned ins(%v0, %v1 : memref<1x4x1xi8>, memref<2xf32>) outs(%v2 : memref<1x3x1xi16>)
  return
}

func.func @reduce(%v0: memref<4xf32>, %v1: memref<f32>) {
  linalg.reduce { arith.subf } ins(%v0 : memref<4xf32>) outs(%v1 : memref<f32>) dimensions = [0]
  return
}
