// A shuffle from outside the sub-group gives any value.
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
out = { count = 16 }
[expect]
out = [1, "any", 3, 2, 0, 0, 0, 3, 3, 1, 1, 10, 2, 2, 2, 11]
*/
kernel void k(global int *out) {
  int i = get_global_id(0);
  vstore4((int4)(sub_group_shuffle_xor(i, 1), sub_group_shuffle_up(i, 1), sub_group_rotate(i, 3),
                 intel_sub_group_shuffle_down(i, 10 + i, 2)), i, out);
}
