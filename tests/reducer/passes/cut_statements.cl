/* cldelta
global = [1]
[args]
out = { count = 4 }
spare = 1
*/
// drops: 33
// drops: y = 22
// drops: int spare
// keeps: x = 11
kernel void k(global int *out, int spare) { int x = 11, y = 22; out[1] = 33; out[0] = x; }
