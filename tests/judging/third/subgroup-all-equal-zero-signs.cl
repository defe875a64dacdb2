// Vote: the text does not say whether all_equal compares floats by value or by bits, which differ for signed zeros.
// right: open
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
out = { count = 4 }
in = [0.0, -0.0, 0.0, -0.0]
*/
kernel void k(global int *out, global const float *in) { out[get_global_id(0)] = sub_group_non_uniform_all_equal(in[get_global_id(0)]) != 0; }
