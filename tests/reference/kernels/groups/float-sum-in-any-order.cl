// Whole numbers add exactly in every order; these tenths do not.
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
out = { count = 2 }
[expect]
out = [6.0, "any"]
*/
kernel void k(global float *out) {
  int i = get_global_id(0);
  float whole = sub_group_reduce_add((float)i), tenths = sub_group_reduce_add(0.1f * (i + 1));
  if (i == 0) vstore2((float2)(whole, tenths), 0, out);
}
