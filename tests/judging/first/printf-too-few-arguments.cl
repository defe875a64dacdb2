// printf: too few arguments for the format is undefined.
// right: invalid bad-argument
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
kernel void k(global int *out) { printf("%d %d\n", 1); out[0] = 1; }
