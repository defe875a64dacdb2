// printf Format String: an argument of the wrong type is undefined.
// right: invalid bad-argument
/* cldelta
global = [1]
[args]
out = { count = 1 }
n = 3
*/
kernel void k(global int *out, int n) { printf("%f\n", n); out[0] = 1; }
