// ARGS: -p stencil-bufferize

func.func @no_shapes(%a: !stencil.field<[-4,12]xf64>, %b: !stencil.field<[-4,12]xf64>, %c: !stencil.field<[-4,12]xf64>) {
  %t = stencil.load %a : !stencil.field<[-4,12]xf64> -> !stencil.temp<?xf64>
  // expected-error @below {{bounds are not known}}
  %u = stencil.apply(%x = %t : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>) {
    %v0 = stencil.access %x[0] : !stencil.temp<?xf64>
    stencil.return %v0 : f64
  }
  stencil.store %u to %b(<[0], [8]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
  return
}
