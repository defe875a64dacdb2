/* cldelta
version = 1
global = [8]
local = [8]

[args]
a = 1
out = { count = 8 }
b = 1

[expect]
out = [0, 1, 1, 1, 1, 1, 1, 1]
*/
// The bug: An assignment after `continue` reaches work-items that skipped it.
kernel void k(int a, global int *out, int b) {
  int x = get_global_id(0);
  for (uint i = 0; i < a; i += 2) {
    if (x)
      continue;
    b = 0;
  }
  out[x] = b;
}
