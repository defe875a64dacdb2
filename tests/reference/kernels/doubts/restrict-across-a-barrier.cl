/* cldelta
global = [4]
local = [4]
[args]
out = { count = 4 }
shared = { count = 4 }
*/
// doubt: restrict
kernel void k(global int *out, global int *restrict shared) {
  size_t me = get_local_id(0);
  shared[me] = me;
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[me] = shared[0];
}
