/* cldelta
version = 3
global = [1]
local = [1]
options = "-cl-opt-disable"
expect_sub_groups = { size = 16 }

[args]
out = { count = 1 }
a = 1

[expect]
out = [1]
*/
// The bug: `sub_group_clustered_reduce_and` takes in a work-item that does not exist.
kernel void k(global int *out, uchar a) {
  *out = sub_group_clustered_reduce_and(a, 2);
}
