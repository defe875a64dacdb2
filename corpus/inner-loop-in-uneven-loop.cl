/* cldelta
version = 1
global = [2]
local = [2]

[args]
out = { count = 2, values = [1, 0] }

[expect]
out = [0, 0]
*/
// The bug: A work-item runs too few rounds of a loop around a uniform one.
kernel void k(global int *out) {
  out += get_global_id(0);
  for (int i = *out & 1; i < 2; i++) {
    int x = 0;
    for (; x < 3; x++)
      *out ^= 1;
  }
}
