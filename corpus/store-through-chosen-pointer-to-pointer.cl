/* cldelta
version = 1
global = [8]
local = [8]

[args]
out = { count = 8 }

[expect]
out = [1, 0, 1, 1, 1, 1, 1, 1]
*/
// The bug: A store through one of two pointers hits the wrong element.
kernel void k(global int *out) {
  int x = get_global_id(0);
  int y[8];
  int z = 2;
  while (z--)
    y[z] = z;
  int *p = y;
  int *q = y + x;
  **(!x ? &p : &q) = 0;
  out[x] = y[1];
}
