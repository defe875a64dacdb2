// Attribute for Unrolling Loops: a hint changes nothing, with a remainder, a continue and a barrier in the loop.
// right: valid
/* cldelta
global = [2]
local = [2]
options = "-cl-std=CL2.0"
[args]
out = { count = 2 }
n = 7
[expect]
out = [18, 18]
*/
kernel void k(global int *out, int n) {
  int s = 0;
  __attribute__((opencl_unroll_hint(4)))
  for (int i = 0; i < n; i++) { if (i == 3) continue; barrier(CLK_LOCAL_MEM_FENCE); s += i; }
  out[get_global_id(0)] = s;
}
