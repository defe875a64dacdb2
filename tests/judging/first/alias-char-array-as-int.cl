// C99 6.5p7: a declared char array may not be accessed as int, even when aligned.
// right: invalid strict-aliasing
/* cldelta
global = [1]
[args]
out = { count = 1 }
n = 1
*/
kernel void k(global int *out, char n) { char a[4] __attribute__((aligned(4))) = {n, 0, 0, 0}; out[0] = *(int *)a; }
