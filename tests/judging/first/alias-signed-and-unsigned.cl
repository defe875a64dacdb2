// Aliasing Rules: the unsigned variant and a vector's element type may both access an object.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 2 }
n = -1
[expect]
out = [1, 7]
*/
kernel void k(global int *out, int n) { int x = n; int4 v = 0; out[0] = *(uint *)&x >> 31; ((int *)&v)[2] = 7; out[1] = v.z; }
