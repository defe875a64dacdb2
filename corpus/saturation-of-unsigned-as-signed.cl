/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [2147483648]
*/
// The bug: `convert_ulong_sat` takes a `uint` for signed.
kernel void k(global uint *out) {
  *out = convert_ulong_sat(0x80000000u);
}
