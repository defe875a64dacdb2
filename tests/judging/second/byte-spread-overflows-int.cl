// C99 6.3.1.1 and 6.5p5: a uchar promotes to int, so the product overflows though the target is uint.
// right: invalid signed-overflow
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
in = [200]
*/
enum { SPREAD = 0x01010101 };
kernel void k(global uint *out, global const uchar *in) { out[0] += in[0] * SPREAD; }
