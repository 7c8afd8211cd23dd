// Smooths a signal, and takes the slope of the result.
func.func @slope(%in: !stencil.field<[-2,10]xf64>, %out: !stencil.field<[0,8]xf64>) {
  %signal = stencil.load %in : !stencil.field<[-2,10]xf64> -> !stencil.temp<?xf64>
  %smooth = stencil.apply(%x = %signal : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>) {
    %left = stencil.access %x[-1] : !stencil.temp<?xf64>
    %right = stencil.access %x[1] : !stencil.temp<?xf64>
    %sum = arith.addf %left, %right : f64
    stencil.return %sum : f64
  }
  %slope = stencil.apply(%x = %smooth : !stencil.temp<?xf64>) -> (!stencil.temp<?xf64>) {
    %here = stencil.access %x[0] : !stencil.temp<?xf64>
    %next = stencil.access %x[1] : !stencil.temp<?xf64>
    %step = arith.subf %next, %here : f64
    stencil.return %step : f64
  }
  stencil.store %slope to %out(<[0], [8]>) : !stencil.temp<?xf64> to !stencil.field<[0,8]xf64>
  return
}
