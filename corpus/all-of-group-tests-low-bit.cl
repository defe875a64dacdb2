/* cldelta
version = 1
global = [1]
local = [1]
options = "-cl-std=CL3.0"

[args]
out = { count = 1 }

[expect]
out = [1]
*/
// The bug: `work_group_all(2)` is false.
kernel void k(global int *out) {
  *out = work_group_all(2) != 0;
}
