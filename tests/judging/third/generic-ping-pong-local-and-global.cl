// Generic Address Space: swapped generic pointers alternate between local and global memory under a barrier with both flags.
// right: valid
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL2.0"
[args]
out = [1, 2, 3, 4]
[expect]
out = [8, 12, 12, 8]
*/
kernel void k(global int *out) {
  local int t[4]; int *a = out, *b = t;
  for (int r = 0; r < 2; r++) { b[get_local_id(0)] = a[get_local_id(0)] + a[(get_local_id(0) + 1) % 4]; barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); int *c = a; a = b; b = c; }
}
