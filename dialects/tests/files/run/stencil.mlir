// ARGS: --run

// Without bounds. The temp keeps what the field held, so this stores 4 times each coordinate.
!field = !stencil.field<[-1,5]xi64>
memref.global "private" @squares : memref<6xi64> = dense<[1, 0, 1, 4, 9, 16]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %memory = memref.get_global @squares : memref<6xi64>
  %field = stencil.external_load %memory : memref<6xi64> -> !field
  %old = stencil.load %field : !field -> !stencil.temp<?xi64>
  %slope = stencil.apply(%in = %old : !stencil.temp<?xi64>) -> (!stencil.temp<?xi64>) {
    %here = stencil.access %in[0] : !stencil.temp<?xi64>
    %left = stencil.access %in[-1] : !stencil.temp<?xi64>
    %difference = arith.subi %here, %left : i64
    stencil.return %difference : i64
  }
  %sum = stencil.apply(%in = %slope : !stencil.temp<?xi64>) -> (!stencil.temp<?xi64>) {
    %here = stencil.access %in[0] : !stencil.temp<?xi64>
    %right = stencil.access %in[1] : !stencil.temp<?xi64>
    %both = arith.addi %here, %right : i64
    stencil.return %both : i64
  }
  stencil.store %sum to %field(<[0], [4]>) : !stencil.temp<?xi64> to !field
  %all = vector.load %memory[%c0] : memref<6xi64>, vector<6xi64>
  vector.print %all : vector<6xi64>
  return
}

// -----

// The same with bounds.
!field = !stencil.field<[-1,5]xi64>
memref.global "private" @squares : memref<6xi64> = dense<[1, 0, 1, 4, 9, 16]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %memory = memref.get_global @squares : memref<6xi64>
  %field = stencil.external_load %memory : memref<6xi64> -> !field
  %old = stencil.load %field : !field -> !stencil.temp<[-1,5]xi64>
  %slope = stencil.apply(%in = %old : !stencil.temp<[-1,5]xi64>) -> (!stencil.temp<[0,5]xi64>) {
    %here = stencil.access %in[0] : !stencil.temp<[-1,5]xi64>
    %left = stencil.access %in[-1] : !stencil.temp<[-1,5]xi64>
    %difference = arith.subi %here, %left : i64
    stencil.return %difference : i64
  }
  %sum = stencil.apply(%in = %slope : !stencil.temp<[0,5]xi64>) -> (!stencil.temp<[0,4]xi64>) {
    %here = stencil.access %in[0] : !stencil.temp<[0,5]xi64>
    %right = stencil.access %in[1] : !stencil.temp<[0,5]xi64>
    %both = arith.addi %here, %right : i64
    stencil.return %both : i64
  }
  stencil.store %sum to %field(<[0], [4]>) : !stencil.temp<[0,4]xi64> to !field
  %all = vector.load %memory[%c0] : memref<6xi64>, vector<6xi64>
  vector.print %all : vector<6xi64>
  return
}

// -----

// On fields, unrolled, with a point that is skipped.
!field = !stencil.field<[-1,5]xi64>
memref.global "private" @squares : memref<6xi64> = dense<[1, 0, 1, 4, 9, 16]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %memory = memref.get_global @squares : memref<6xi64>
  %field = stencil.external_load %memory : memref<6xi64> -> !field
  %scratch = stencil.alloc : !field
  stencil.external_store %field to %scratch : !field to !field
  stencil.apply(%in = %scratch : !field) outs (%field : !field) {
    %next = stencil.index 0 <[2]>
    %value = stencil.dyn_access %in[%next] in <[2]> : <[2]> : !field
    %first = stencil.store_result %value : !stencil.result<i64>
    %second = stencil.store_result : !stencil.result<i64>
    stencil.return %first, %second unroll <[2]> : !stencil.result<i64>, !stencil.result<i64>
  } to <[0], [4]>
  %all = vector.load %memory[%c0] : memref<6xi64>, vector<6xi64>
  vector.print %all : vector<6xi64>
  return
}

// -----

// Two sides of a plane, one of which reads nothing.
!field = !stencil.field<[-1,5]xi64>
memref.global "private" @squares : memref<6xi64> = dense<[1, 0, 1, 4, 9, 16]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %memory = memref.get_global @squares : memref<6xi64>
  %field = stencil.external_load %memory : memref<6xi64> -> !field
  %old = stencil.load %field : !field -> !stencil.temp<?xi64>
  %sevens = stencil.apply() -> (!stencil.temp<?xi64>) {
    %seven = arith.constant 7 : i64
    stencil.return %seven : i64
  }
  %joined = stencil.combine 0 at 3 lower = (%sevens : !stencil.temp<?xi64>) upper = (%old : !stencil.temp<?xi64>) : !stencil.temp<?xi64>
  %kept = stencil.buffer %joined : !stencil.temp<?xi64> -> !stencil.temp<?xi64>
  stencil.store %kept to %field(<[0], [5]>) : !stencil.temp<?xi64> to !field
  %all = vector.load %memory[%c0] : memref<6xi64>, vector<6xi64>
  vector.print %all : vector<6xi64>
  return
}

// -----

// An access that leaves its field.
!field = !stencil.field<[-1,5]xi64>
memref.global "private" @squares : memref<6xi64> = dense<[1, 0, 1, 4, 9, 16]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %memory = memref.get_global @squares : memref<6xi64>
  %field = stencil.external_load %memory : memref<6xi64> -> !field
  %old = stencil.load %field : !field -> !stencil.temp<?xi64>
  %shifted = stencil.apply(%in = %old : !stencil.temp<?xi64>) -> (!stencil.temp<?xi64>) {
    // expected-error @below {{the point [5] is outside [-1,5]}}
    %far = stencil.access %in[2] : !stencil.temp<?xi64>
    stencil.return %far : i64
  }
  stencil.store %shifted to %field(<[0], [4]>) : !stencil.temp<?xi64> to !field
  %all = vector.load %memory[%c0] : memref<6xi64>, vector<6xi64>
  vector.print %all : vector<6xi64>
  return
}
