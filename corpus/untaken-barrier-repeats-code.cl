/* cldelta
version = 1
global = [1]
local = [1]

[args]
out = { count = 1, values = [1] }
a = 0

[expect]
out = [2]
*/
// The bug: The code before an untaken barrier runs twice.
kernel void k(global int *out, int a) {
  *out *= 2;
  if (a)
    barrier(CLK_LOCAL_MEM_FENCE);
}
