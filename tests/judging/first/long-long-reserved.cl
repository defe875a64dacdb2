// Reserved Data Types: long long cannot be used by applications.
// right: invalid ill-formed
/* cldelta
global = [1]
[args]
out = { count = 1 }
n = 3
*/
kernel void k(global int *out, int n) { long long x = n; out[0] = (int)(x + sizeof x); }
