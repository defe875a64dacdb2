/* cldelta
version = 1
global = [1]
local = [1]

[args]
out = { count = 1 }
a = 0

[expect]
out = [0]
*/
// The bug: The compiler aborts on a `return` between two barriers.
kernel void k(global int *out, int a) {
  if (a) {
    a = *out;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (*out) {
      if (a)
        return;
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  }
  *out = a;
}
