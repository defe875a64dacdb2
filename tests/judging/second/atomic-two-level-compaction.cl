// 32-bit atomics: a local ticket plus a global base give each kept value a slot of its own.
// right: valid
/* cldelta
global = [8]
local = [4]
[args]
out = { count = 5 }
n = [0]
in = [1, 2, 3, 5, 6, 7, 8, 9]
[expect]
out = { values = [1, 3, 5, 7, 9], unordered = true }
n = [5]
*/
kernel void k(global int *out, global int *n, global const int *in) {
  local int count, base;
  if (get_local_id(0) == 0) count = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  int v = in[get_global_id(0)], slot = v & 1 ? atomic_inc(&count) : -1;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) base = atomic_add(n, count);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (slot >= 0) out[base + slot] = v;
}
