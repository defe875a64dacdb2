// Extended Bit Operations: offset plus count above 8 gives an undefined result for uchar.
// right: open
/* cldelta
global = [1]
options = "-cl-std=CL3.0"
[args]
out = { count = 1 }
x = 200
n = 6
*/
kernel void k(global uint *out, uchar x, uint n) { out[0] = bitfield_extract_unsigned(x, n, 4); }
