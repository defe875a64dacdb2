/* cldelta
version = 1
global = [4, 2, 1]
local = [2, 1, 1]
offset = [5, 1, 0]
queue = "out-of-order"

[args]
out = { count = 8, uninitialized = true }
again = { alias = "out" }
whole = { count = 34, range = [67, 1] }
part = { alias = "whole", offset = 128, size = 8 }
nothing = "null"
shared = { count = 2 }

[expect]
out = [1116, 1115, 1118, 1117, 1126, 1125, 1128, 1127]
*/
kernel void k(global int *out, global int *again, global int *whole, global int *part,
              global int *nothing, local int *shared) {
  size_t x = get_global_id(0) - 5, y = get_global_id(1) - 1;
  shared[get_local_id(0)] = get_global_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[4 * y + x] = shared[1 - get_local_id(0)] + part[1] + (nothing ? 0 : 1000);
  again[4 * y + x] += 10 * get_global_id(1) + get_global_id(2);
}
















