// sub_group_any keeps a sub-group in a loop until its last work-item is done; each result is private.
// right: valid
/* cldelta
global = [5]
local = [5]
options = "-cl-std=CL3.0"
[args]
out = { count = 5 }
in = [1, 2, 9, 64, 0]
[expect]
out = [1, 2, 4, 7, 0]
*/
kernel void k(global int *out, global const uint *in) {
  uint v = in[get_global_id(0)]; int n = 0;
  for (int t = 0; t < 32 && sub_group_any(v != 0); t++) if (v) { v >>= 1; n++; }
  out[get_global_id(0)] = n;
}
