// Aliasing Rules: vload_half reads a private uint through a half pointer, as libraries do; the text does not say whether a built-in's access is typed.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 2 }
w = 0x40003c00
*/
kernel void k(global float *out, uint w) { uint t = w; out[0] = vload_half(0, (private half *)&t); t += 0x04000400u; out[1] = vload_half(1, (private half *)&t); }
