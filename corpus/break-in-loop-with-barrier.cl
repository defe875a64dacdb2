/* cldelta
version = 1
global = [2]
local = [2]

[args]
shared = { count = 1 }
out = { count = 2 }
a = 1

[expect]
out = [0, 0]
*/
// The bug: A loop with a barrier ends with the wrong counter.
kernel void k(local int *shared, global int *out, int a) {
  if (a)
    for (a = 1; a; a >>= 1) {
      if (get_local_id(0) + a < 2) {
        if (*out)
          break;
        *shared = 0.0f;
      }
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  out[get_global_id(0)] = a;
}
