/* cldelta
version = 3
global = [1]
local = [1]
options = "-cl-std=CL3.0"
expect_sub_groups = { size = 8 }

[args]
out = { count = 1 }

[expect]
out = [1]
*/
// The bug: `get_sub_group_size` gives the greatest size in a smaller last sub-group.
kernel void k(global int *out) {
  *out = get_sub_group_size();
}
