/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }
a = 0
b = 2

[expect]
out = [1]
*/
// The bug: `sub_sat(mul_hi(x, y), 0)` gives 0.
kernel void k(global int *out, uint a, uint b) {
  *out = sub_sat(mul_hi(0xffff0000u, b), a);
}
