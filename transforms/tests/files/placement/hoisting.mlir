// ARGS: --buffer-hoisting

func.func @yielded(%c: i1, %other: memref<2xf32>) -> memref<2xf32> {
  %r = scf.if %c -> memref<2xf32> {
    %leaves = memref.alloc() : memref<2xf32>
    %stays = memref.alloc() : memref<3xf32>
    scf.yield %leaves : memref<2xf32>
  } else {
    scf.yield %other : memref<2xf32>
  }
  return %r : memref<2xf32>
}

func.func @branches(%c: i1, %n: index) -> memref<?xf32> {
  cf.cond_br %c, ^known, ^computed
^known:
  %leaves = memref.alloc(%n) : memref<?xf32>
  cf.br ^join(%leaves : memref<?xf32>)
^computed:
  %m = arith.addi %n, %n : index
  %stays = memref.alloc(%m) : memref<?xf32>
  cf.br ^join(%stays : memref<?xf32>)
^join(%r: memref<?xf32>):
  return %r : memref<?xf32>
}

// Each round needs a buffer apart from that of the round before.
func.func @cycle(%first: memref<f32>) {
  cf.br ^head(%first : memref<f32>)
^head(%old: memref<f32>):
  %new = memref.alloc() : memref<f32>
  memref.copy %old, %new : memref<f32> to memref<f32>
  cf.br ^head(%new : memref<f32>)
}

func.func @freed(%c: i1) {
  %r = scf.if %c -> memref<f32> {
    %a = memref.alloc() : memref<f32>
    scf.yield %a : memref<f32>
  } else {
    %b = memref.alloc() : memref<f32>
    scf.yield %b : memref<f32>
  }
  memref.dealloc %r : memref<f32>
  return
}
