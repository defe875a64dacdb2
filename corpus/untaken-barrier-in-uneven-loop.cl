/* cldelta
version = 1
global = [33]
local = [33]

[args]
out = { count = 96 }
a = 0

[expect]
out = { fill = 0 }
*/
// The bug: A loop runs on past its end, and writes past the buffer.
kernel void k(global int *out, int a) {
  for (int i = get_global_id(0); i < 96; i += 33) {
    if (a)
      barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = 0;
  }
}
