// C99 6.5.2.4: short arithmetic happens in int, unsigned wraps, and abs(INT_MIN) is an unsigned result.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 3 }
s = 65535
m = -2147483648
[expect]
out = [0, 2147483648, 4294967295]
*/
kernel void k(global uint *out, ushort s, int m) { s++; out[0] = s; out[1] = abs(m); out[2] = abs_diff(m, INT_MAX); }
