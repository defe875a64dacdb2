/* cldelta
build_only = true
options = "-cl-std=CL2.0"
*/
global int counter = 1;
int deduced;
int read(const int *anywhere, private int *mine, int **twice) { return *anywhere + *mine + **twice; }

kernel void k(global int *out) {
  static global int calls;
  int x = 1, *p = &x, array[2] = {0};
  __attribute__((opencl_unroll_hint(2)))
  for (int i = 0; i < 2; i++) out[i] = read(out, &x, &p) + read(array, array, &p) + calls + deduced;
  work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device);
  p = NULL;
}
