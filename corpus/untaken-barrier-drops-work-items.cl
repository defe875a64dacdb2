/* cldelta
version = 1
global = [16]
local = [16]

[args]
out = { count = 16 }
a = 0

[expect]
out = { fill = 1 }
*/
// The bug: Work-items from the ninth on do not store after a loop.
kernel void k(global int *out, int a) {
  for (int i = get_local_id(0); i; --i)
    if (a)
      barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = 1;
}
