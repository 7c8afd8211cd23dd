func.func @functions(%z: complex<f32>, %f: f32, %i: i8) {
  %0 = complex.conj %z : complex<f32>
  %1 = complex.cos %z : complex<f32>
  %2 = complex.exp %z : complex<f32>
  %3 = complex.expm1 %z : complex<f32>
  %4 = complex.log %z : complex<f32>
  %5 = complex.log1p %z : complex<f32>
  %6 = complex.neg %z : complex<f32>
  %7 = complex.rsqrt %z : complex<f32>
  %8 = complex.sign %z : complex<f32>
  %9 = complex.sin %z : complex<f32>
  %10 = complex.sqrt %z : complex<f32>
  %11 = complex.tan %z : complex<f32>
  %12 = complex.tanh %z : complex<f32>
  %13 = complex.re %z : complex<f32>
  %14 = complex.im %z : complex<f32>
  %15 = complex.abs %z : complex<f32>
  %16 = complex.angle %z : complex<f32>
  %17 = complex.add %z, %z fastmath<nnan> : complex<f32>
  %18 = complex.atan2 %z, %z fastmath<nnan> : complex<f32>
  %19 = complex.div %z, %z fastmath<nnan> : complex<f32>
  %20 = complex.mul %z, %z fastmath<nnan> : complex<f32>
  %21 = complex.pow %z, %z fastmath<nnan> : complex<f32>
  %22 = complex.sub %z, %z fastmath<nnan> : complex<f32>
  %23 = complex.eq %z, %z : complex<f32>
  %24 = complex.neq %z, %z : complex<f32>
  %25 = complex.powi %z, %i : complex<f32>, i8
  %26 = complex.create %f, %f : complex<f32>
  %27 = complex.bitcast %z : complex<f32> to i64
  %28 = complex.constant [1.0 : f32, 0.5 : f32] {same = #complex.number<:f32 1.0, 0.5>} : complex<f32>
  return
}
