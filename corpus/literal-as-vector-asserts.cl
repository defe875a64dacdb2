/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [1, 0]
*/
// The bug: an assertion fails on as_ushort2(1).
kernel void k(global ushort2 *out) {
  *out = as_ushort2(1);
}
