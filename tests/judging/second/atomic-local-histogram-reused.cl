// Synchronization Functions: barriers separate plain and atomic phases on the same local bins, twice.
// right: valid
/* cldelta
global = [8]
local = [4]
[args]
h = { count = 2 }
in = [0, 1, 2, 3, 3, 3, 1, 0]
[expect]
h = [5, 4]
*/
kernel void k(global uint *h, global const uint *in) {
  local uint bins[2];
  for (int pass = 0; pass < 2; pass++) {
    if (get_local_id(0) < 2) bins[get_local_id(0)] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (in[get_global_id(0)] >> pass & 1) atomic_inc(bins + pass);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 3) atomic_add(h + pass, bins[pass]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
