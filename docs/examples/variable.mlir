func.func @choose(%x: i32, %y: i32, %is_second: i1) -> i32 {
  %variable = memref.alloca() : memref<i32>
  memref.store %x, %variable[] : memref<i32>
  cf.cond_br %is_second, ^second, ^done
^second:
  memref.store %y, %variable[] : memref<i32>
  cf.br ^done
^done:
  %chosen = memref.load %variable[] : memref<i32>
  return %chosen : i32
}
