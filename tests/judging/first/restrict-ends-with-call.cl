// C99 6.7.3.1: restrict lasts for one call, and covers pointers based on the parameter.
// right: valid
/* cldelta
global = [1]
[args]
out = [1, 2]
[expect]
out = [3, 5]
*/
void add(global int *restrict d, global const int *restrict s) { global int *t = d + 1; t[-1] += *s; }
kernel void k(global int *out) { add(out, out + 1); add(out + 1, out); }
