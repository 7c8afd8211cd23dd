#include <stdint.h>
#include <stdio.h>

typedef struct {
  float *allocated, *aligned;
  int64_t offset, sizes[1], strides[1];
} Row;

void _mlir_ciface_scale(Row *all, float by);

int main(void) {
  float numbers[] = {1, 2, 3};
  Row all = {numbers, numbers, 0, {3}, {1}};
  _mlir_ciface_scale(&all, 10);
  printf("%g %g %g\n", numbers[0], numbers[1], numbers[2]);
}
