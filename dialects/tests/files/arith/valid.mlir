func.func @constants() {
  %0 = arith.constant true
  %1 = arith.constant 255 : i8
  %2 = arith.constant -3 : index
  %3 = arith.constant 36893488147419103232 : i100
  %4 = arith.constant 0.5 : bf16
  %5 = arith.constant dense<[1, 2]> : tensor<2xui8>
  %6 = arith.constant dense<1.0> : vector<[4]xf32>
  return
}

func.func @integers(%a: i32, %v: vector<4xindex>) {
  %0 = arith.addi %a, %a : i32
  %1 = arith.subi %a, %a : i32
  %2 = arith.muli %a, %a : i32
  %3 = arith.shli %a, %a : i32
  %4 = arith.divui %a, %a : i32
  %5 = arith.divsi %a, %a : i32
  %6 = arith.shrui %a, %a : i32
  %7 = arith.shrsi %a, %a : i32
  %8 = arith.ceildivui %a, %a : i32
  %9 = arith.ceildivsi %a, %a : i32
  %10 = arith.floordivsi %a, %a : i32
  %11 = arith.remui %a, %a : i32
  %12 = arith.remsi %a, %a : i32
  %13 = arith.andi %a, %a : i32
  %14 = arith.ori %a, %a : i32
  %15 = arith.xori %a, %a : i32
  %16 = arith.maxsi %a, %a : i32
  %17 = arith.maxui %a, %a : i32
  %18 = arith.minsi %a, %a : i32
  %19 = arith.minui %a, %a : i32
  %20 = arith.addi %v, %v overflow<nuw, nsw> : vector<4xindex>
  %21 = arith.divsi %a, %a exact : i32
  %22:2 = arith.addui_extended %v, %v : vector<4xindex>, vector<4xi1>
  %23:2 = arith.mulsi_extended %a, %a : i32
  %24:2 = arith.mului_extended %a, %a : i32
  return
}

func.func @floats(%a: f32, %t: tensor<?xf16>) {
  %0 = arith.addf %a, %a : f32
  %1 = arith.subf %a, %a : f32
  %2 = arith.mulf %a, %a : f32
  %3 = arith.divf %a, %a : f32
  %4 = arith.remf %a, %a : f32
  %5 = arith.maximumf %a, %a : f32
  %6 = arith.minimumf %a, %a : f32
  %7 = arith.maxnumf %a, %a : f32
  %8 = arith.minnumf %a, %a : f32
  %9 = arith.negf %t fastmath<fast> : tensor<?xf16>
  %10 = arith.addf %t, %t fastmath<ninf,nnan> : tensor<?xf16>
  return
}

func.func @older_names(%a: f32) {
  %0 = arith.maxf %a, %a : f32
  %1 = arith.minf %a, %a : f32
  return
}

func.func @casts(%i: i16, %f: f32, %s: f8E8M0FNU, %m: memref<4xi32>) {
  %0 = arith.extui %i : i16 to i32
  %1 = arith.extsi %i : i16 to i32
  %2 = arith.trunci %i overflow<nsw> : i16 to i8
  %3 = arith.uitofp %i : i16 to f32
  %4 = arith.sitofp %i : i16 to f32
  %5 = arith.fptoui %f : f32 to i8
  %6 = arith.fptosi %f : f32 to i8
  %7 = arith.index_cast %m : memref<4xi32> to memref<4xindex>
  %8 = arith.index_castui %i : i16 to index
  %9 = arith.bitcast %i : i16 to bf16
  %10 = arith.extf %f fastmath<contract> : f32 to f64
  %11 = arith.truncf %f toward_zero : f32 to f16
  %12 = arith.scaling_extf %f, %s : f32, f8E8M0FNU to f64
  %13 = arith.scaling_truncf %f, %s upward fastmath<afn> : f32, f8E8M0FNU to f4E2M1FN
  return
}

func.func @choices(%c: i1, %v: vector<4xf32>, %i: index, %m: memref<?xf32>) {
  %0 = arith.cmpf ult, %v, %v fastmath<nnan> : vector<4xf32>
  %1 = arith.cmpi sge, %i, %i : index
  %2 = arith.select %0, %v, %v : vector<4xi1>, vector<4xf32>
  %3 = arith.select %c, %v, %v : vector<4xf32>
  %4 = arith.select %c, %m, %m : memref<?xf32>
  return
}
