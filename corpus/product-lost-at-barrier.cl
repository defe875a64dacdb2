/* cldelta
version = 1
global = [1]
local = [1]

[args]
out = { count = 1 }

[expect]
out = [-0.0]
*/
// The bug: A float computed from the work-item's id is garbage after a barrier.
kernel void k(global float *out) {
  float x = get_global_id(0) * -1.0f;
  barrier(CLK_GLOBAL_MEM_FENCE);
  *out = x;
}
