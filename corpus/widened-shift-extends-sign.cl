/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }
a = 2147483648

[expect]
out = [4294967296]
*/
// The bug: `convert_long(a) << 1` extends the sign of a `uint`.
kernel void k(global long *out, uint a) {
  *out = convert_long(a) << 1;
}
