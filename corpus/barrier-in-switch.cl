/* cldelta
version = 1
global = [1]
local = [1]

[args]
out = { count = 1 }

[expect]
out = [1]
*/
// The bug: The compiler aborts on a barrier in one case of a `switch`.
kernel void k(global int *out) {
  switch (*out) {
  case 0:
    *out = 1;
    break;
  case -2:
    barrier(CLK_LOCAL_MEM_FENCE);
    *out = 0;
  }
}
