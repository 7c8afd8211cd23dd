// ARGS: --run --run-leaks --run-max-bytes=100000

func.func @main() -> f32 {
  %c2 = arith.constant 2 : index
  // expected-note @below {{allocated here}}
  %buffer = memref.alloc() : memref<2xf32>
  // expected-error @below {{the index [2] is outside the shape [2]}}
  %element = memref.load %buffer[%c2] : memref<2xf32>
  return %element : f32
}

// -----

func.func @main() -> f32 {
  %c3 = arith.constant 3 : index
  // expected-note @below {{allocated here}}
  %buffer = memref.alloc() : memref<2xf32>
  %longer = memref.reinterpret_cast %buffer to offset: [0], sizes: [4], strides: [1] : memref<2xf32> to memref<4xf32>
  // expected-error @below {{takes bytes 12 to 16 of 8}}
  %element = memref.load %longer[%c3] : memref<4xf32>
  return %element : f32
}

// -----

func.func @main() -> f32 {
  // expected-note @below {{allocated here}}
  %buffer = memref.alloc() : memref<f32>
  // expected-note @below {{freed here}}
  memref.dealloc %buffer : memref<f32>
  // expected-error @below {{after it was freed}}
  %element = memref.load %buffer[] : memref<f32>
  return %element : f32
}

// -----

func.func @main() {
  // expected-note @below {{allocated here}}
  %buffer = memref.alloc() : memref<f32>
  // expected-note @below {{freed here}}
  memref.dealloc %buffer : memref<f32>
  // expected-error @below {{frees a buffer twice}}
  memref.dealloc %buffer : memref<f32>
  return
}

// -----

func.func @main() -> memref<f32> {
  // expected-note @below {{allocated here}}
  %buffer = memref.alloca() : memref<f32>
  // expected-error @below {{after it was freed}}
  // expected-note @below {{its scope ended here}}
  return %buffer : memref<f32>
}

// -----

// expected-note @below {{it comes from here}}
memref.global constant @one : memref<f32> = dense<1.0>

func.func @main() {
  %zero = arith.constant 0.0 : f32
  %one = memref.get_global @one : memref<f32>
  // expected-error @below {{writes to a constant}}
  linalg.fill ins(%zero : f32) outs(%one : memref<f32>)
  return
}

// -----

// An uninitialised element keeps its allocation through copies, arithmetic and payloads.
func.func @main() -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  // expected-note @below {{never written}}
  %half = memref.alloca() : memref<2xf32>
  memref.store %one, %half[%c0] : memref<2xf32>
  %copy = memref.alloca() : memref<2xf32>
  memref.copy %half, %copy : memref<2xf32> to memref<2xf32>
  %tensor = bufferization.to_tensor %copy : memref<2xf32> to tensor<2xf32>
  %twice = arith.addf %tensor, %tensor : tensor<2xf32>
  %empty = tensor.empty() : tensor<2xf32>
  %squares = linalg.square ins(%twice : tensor<2xf32>) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  %first = tensor.extract %squares[%c0] : tensor<2xf32>
  vector.print %first : f32
  // expected-error @below {{returns an uninitialised value at [1]}}
  return %squares : tensor<2xf32>
}

// -----

func.func @main() {
  // expected-note @below {{never written}}
  %empty = tensor.empty() : tensor<i1>
  %condition = tensor.extract %empty[] : tensor<i1>
  // expected-error @below {{branches on an uninitialised value}}
  scf.if %condition {
  }
  return
}

// -----

func.func @main() {
  %c3 = arith.constant 3 : index
  %buffer = memref.alloca(%c3) : memref<?xf32>
  // expected-error @below {{states the type memref<4xf32> for something with the shape [3]}}
  %cast = memref.cast %buffer : memref<?xf32> to memref<4xf32>
  return
}

// -----

func.func @main() {
  scf.forall (%i) in (3) {
    // expected-error @below {{24 bytes in 3 buffers allocated here are never freed}}
    %buffer = memref.alloc() : memref<2xf32>
  }
  return
}

// -----

func.func @main() {
  cf.br ^loop
^loop:
  // expected-error @below {{passes the limit of 100000}}
  %buffer = memref.alloc() : memref<100xf32>
  cf.br ^loop
}

// -----

func.func @main() {
  %buffer = memref.alloca() : memref<f32>
  %unranked = memref.cast %buffer : memref<f32> to memref<*xf32>
  // expected-error @below {{states the type memref<?x?xf32> for something with the shape []}}
  %clone = bufferization.clone %unranked : memref<*xf32> to memref<?x?xf32>
  return
}

// -----

// expected-note @below {{declared here}}
ml_program.global private @row(dense<1> : tensor<2xi32>) : tensor<2x2xi32>

func.func @main() {
  // expected-error @below {{whose value is no tensor<2x2xi32>}}
  %square = ml_program.global_load_const @row : tensor<2x2xi32>
  return
}

// -----

// expected-note @below {{declared here}}
ml_program.global private @one(1.0 : f32) : f64

func.func @main() {
  // expected-error @below {{whose value is no f64}}
  %one = ml_program.global_load_const @one : f64
  return
}

// -----

func.func @main() -> f32 {
  %one = arith.constant 1.0 : f32
  %tensor = tensor.splat %one : tensor<f32>
  // expected-note @below {{it was freed here}}
  bufferization.dealloc_tensor %tensor : tensor<f32>
  %element = tensor.extract %tensor[] : tensor<f32>
  // expected-error @below {{returns an element of a freed tensor}}
  return %element : f32
}

// -----

// Each insert copies the tensor, which is needed later.
func.func @main() -> (tensor<5000xindex>, tensor<5000xindex>, tensor<5000xindex>) {
  %c0 = arith.constant 0 : index
  %zeros = arith.constant dense<0> : tensor<5000xindex>
  %first = tensor.insert %c0 into %zeros[%c0] : tensor<5000xindex>
  // expected-error @below {{has 120000 bytes in use, which passes the limit of 100000}}
  %second = tensor.insert %c0 into %zeros[%c0] : tensor<5000xindex>
  return %zeros, %first, %second : tensor<5000xindex>, tensor<5000xindex>, tensor<5000xindex>
}

// -----

func.func @main() -> i32 {
  %row = arith.constant dense<0> : vector<4xi32>
  %all = arith.constant dense<true> : vector<4xi1>
  %far = arith.constant dense<0x10000000000000002> : vector<4xi128>
  %c0 = arith.constant 0 : index
  %numbers = arith.constant dense<1> : tensor<4xi32>
  // expected-error @below {{bound that does not fit 64 bits}}
  %gathered = vector.gather %numbers[%c0] [%far], %all, %row
    : tensor<4xi32>, vector<4xi128>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  %first = vector.extract %gathered[0] : i32 from vector<4xi32>
  return %first : i32
}
