ml_program.global private @weights(#ml_program.extern : tensor<4xf32>) : tensor<4xf32>
ml_program.global private @older(#ml_program.extern<tensor<4xf32>>) : tensor<4xf32>
ml_program.global public mutable @seed(dense<0> : tensor<i64>) : tensor<i64>
ml_program.global nested mutable @state : tensor<?xf32>

func.func @step() {
  %0 = ml_program.global_load_const @weights : tensor<4xf32>
  %1 = ml_program.global_load @seed : tensor<i64>
  ml_program.global_store @seed = %1 : tensor<i64>
  return
}
