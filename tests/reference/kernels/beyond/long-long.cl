// unsupported: the type long long
/* cldelta
global = [1]
[args]
out = [0]
*/
struct wide { long long x; };
kernel void k(global int *out) { *out = sizeof(struct wide); }
