// C99 6.5p5: lanes taken out of a vector are scalars, and their product overflows before it is widened.
// right: invalid signed-overflow
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
v = [65536, 32768]
*/
kernel void k(global long *out, int2 v) { long area = v.x * v.y; out[0] = area; }
