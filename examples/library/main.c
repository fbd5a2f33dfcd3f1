// Calls a batched function from C. docs/tools.md shows how to build it.

#include "libdense.h"

#include <stdio.h>

int main(void) {
  const float x[2][3] = {{1, 2, 3}, {-3, 2, 0}};
  const float w[3][2] = {{1, 0}, {0, 1}, {1, 1}};
  float y[2][2];
  if (vmap_dense(2, &x[0][0], &w[0][0], &y[0][0]) != VMAP_SUCCESS) {
    fprintf(stderr, "%s\n", vmap_dense_error());
    return 1;
  }
  for (int i = 0; i < 2; ++i)
    printf("example %d: %g %g\n", i, y[i][0], y[i][1]);
  return 0;
}
