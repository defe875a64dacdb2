/* cldelta
version = 1
global = [2]
local = [2]

[args]
out = { count = 4 }
a = 1

[expect]
out = { fill = 0 }
*/
// The bug: A work-item that has returned runs the loop that follows.
kernel void k(global int *out, int a) {
  if (a) {
    if (get_global_id(0))
      return;
  }
  a = 0;
  while (++a < 4)
    out[a] = get_global_id(0);
}
