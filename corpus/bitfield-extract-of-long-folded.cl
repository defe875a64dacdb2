/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: `bitfield_extract_unsigned` of 64-bit constants takes the offset modulo 32; so does the signed one.
kernel void k(global int *out) {
  *out = bitfield_extract_unsigned(1L, 32, 1);
}
