/* cldelta
version = 3
global = [1]
local = [1]
options = "-cl-std=CL3.0"
expect_sub_groups = { size = 8 }

[args]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: The compiler crashes on a sub-group query in a helper that is not inlined.
int f(void) {
  if (get_num_sub_groups())
    return 0.0f;
  return 1;
}

kernel void k(global int *out) {
  *out = f();
}
