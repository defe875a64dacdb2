/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [65535]
*/
// The bug: `add_sat` of 16 bits wraps around.
kernel void k(global int *out) {
  *out = add_sat((ushort)256, (ushort)65280);
}
