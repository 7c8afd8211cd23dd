// ARGS: --buffer-deallocation-pipeline

func.func private @use(memref<i32>) -> i1

// Each turn frees the buffer that it replaces. The first is the caller's.
func.func @loop_of_branches(%first: memref<i32>) {
  cf.br ^test(%first : memref<i32>)
^test(%current: memref<i32>):
  %more = call @use(%current) : (memref<i32>) -> i1
  cf.cond_br %more, ^step, ^done
^step:
  %next = memref.alloc() : memref<i32>
  cf.br ^test(%next : memref<i32>)
^done:
  return
}

func.func @switch(%choice: i32, %given: memref<i32>) {
  %a = memref.alloc() : memref<i32>
  %b = memref.alloc() : memref<i32>
  cf.switch %choice : i32, [default: ^one(%a : memref<i32>), 1: ^one(%given : memref<i32>), 2: ^other]
^one(%passed: memref<i32>):
  call @use(%passed) : (memref<i32>) -> i1
  return
^other:
  call @use(%b) : (memref<i32>) -> i1
  return
}

func.func @carried(%given: memref<i32>, %n: index) -> memref<i32> {
  %last = affine.for %i = 0 to %n iter_args(%current = %given) -> memref<i32> {
    %next = memref.alloc() : memref<i32>
    memref.copy %current, %next : memref<i32> to memref<i32>
    affine.yield %next : memref<i32>
  }
  return %last : memref<i32>
}

func.func @masked(%mask: vector<4xi1>, %values: vector<4xi32>, %i: index) -> i32 {
  %buffer = memref.alloc() : memref<8xi32>
  vector.mask %mask { vector.transfer_write %values, %buffer[%i] : vector<4xi32>, memref<8xi32> } : vector<4xi1>
  %element = memref.load %buffer[%i] : memref<8xi32>
  return %element : i32
}
