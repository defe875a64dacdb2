// C99 6.9.1p12: falling off a non-void function is undefined only if the value is used.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 1 }
n = 0
[expect]
out = [3]
*/
int set(global int *out, int n) { *out = 3; if (n) return 1; }
kernel void k(global int *out, int n) { set(out, n); }
