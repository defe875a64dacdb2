// printf: 3-vectors of several widths print three lanes, and the scalars after them keep their places.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
x = 2
[expect]
out = [1]
printf = "2,-2,3 7 1.5,2.0,-4.0 8 2,4294967296,-1 9"
*/
kernel void k(global int *out, int x) { printf("%v3hhd %d %.1v3hlf %d %v3ld %d\n", (char3)((char)x, (char)-x, (char)3), 7, (float3)(1.5f, (float)x, -4.0f), 8, (long3)((long)x, 1L << 32, -1L), 9); out[0] = 1; }
