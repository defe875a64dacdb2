// printf: it returns 0 on success, and excess arguments are evaluated and ignored.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 2 }
[expect]
out = [0, 1]
*/
kernel void k(global int *out) { int n = 0; out[0] = printf("%v4hld %s %%\n", (int4)(1, 2, 3, 4), "x", n++); out[1] = n; }
