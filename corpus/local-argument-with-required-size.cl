/* cldelta
version = 1
global = [2]
local = [2]

[args]
shared = { count = 2 }
out = { count = 2 }

[expect]
out = [0, 1]
*/
// The bug: With `reqd_work_group_size`, a `local` argument loses what is stored in it.
__attribute__((reqd_work_group_size(2, 1, 1)))
kernel void k(local int *shared, global int *out) {
  int x = get_global_id(0);
  shared[get_local_id(0)] = x;
  out[x] = shared[x];
}
