/* cldelta
version = 1
global = [2]
local = [2]

[args]
out = { count = 2 }
a = 0
b = 0

[expect]
out = [0, 1]
*/
// The bug: A value that differs between work-items is lost at a barrier.
kernel void k(global int *out, int a, int b) {
  if (get_global_id(0))
    for (; b < 1; b++) {
      a += 1.0f;
      if (b)
        return;
    }
  out[get_global_id(0)] = a;
  barrier(CLK_LOCAL_MEM_FENCE);
}
