// A plain SGEMM, with tiles in local memory.
/* cldelta
global = [512, 512]
local = [16, 16]
[args]
a = { count = 262144, range = [-1.3, 0.00001] }
b = { count = 262144, range = [0.7, -0.000007] }
c = { count = 262144 }
n = 512
*/
kernel void sgemm(global const float *a, global const float *b, global float *c, int n) {
  local float left[16][16], right[16][16];
  int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int tile = 0; tile < n; tile += 16) {
    left[y][x] = a[row * n + tile + x];
    right[y][x] = b[(tile + y) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; k++) sum += left[y][k] * right[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * n + column] = sum;
}
