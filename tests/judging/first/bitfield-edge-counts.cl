// Extended Bit Operations: a count of 0 at offset 32, and a count of 32, are both defined.
// right: valid
/* cldelta
global = [1]
options = "-cl-std=CL3.0"
[args]
out = { count = 4 }
x = "0x80000001"
n = 32
[expect]
out = [0, "0x80000001", 5, "0xffffffff"]
*/
kernel void k(global uint *out, uint x, uint n) { out[0] = bitfield_extract_unsigned(x, n, 0); out[1] = bit_reverse(x); out[2] = bitfield_insert(x, 5u, 0, n); out[3] = bitfield_extract_signed(x, n - 1, 1); }
