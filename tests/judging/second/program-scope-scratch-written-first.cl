// Program-scope variables: scratch that each launch writes before reading is ordered by a global barrier.
// right: valid
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
out = { count = 4 }
[expect]
out = [9, 4, 1, 0]
*/
global int *slot(size_t i) { static global int scratch[4]; return scratch + i; }
kernel void k(global int *out) {
  *slot(get_global_id(0)) = get_global_id(0) * get_global_id(0);
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[get_global_id(0)] = *slot(3 - get_global_id(0));
}
