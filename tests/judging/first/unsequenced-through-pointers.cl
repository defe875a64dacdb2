// C99 6.5p2: two pointers name one object, which is modified twice between sequence points.
// right: invalid unsequenced
/* cldelta
global = [1]
[args]
out = { count = 2 }
n = 0
*/
kernel void k(global int *out, int n) { global int *p = out, *q = out + n; out[1] = (*p)++ + (*q)++; }
