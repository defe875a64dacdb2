/* cldelta
version = 1
global = [1]
local = [1]
options = "-cl-opt-disable"

[args]
out = { count = 1 }

[expect]
out = [1]
*/
// The bug: A helper that calls `get_num_groups` fails at the launch.
int f(void) {
  return get_num_groups(0);
}

kernel void k(global int *out) {
  *out = f();
}
