// C99 6.5.2.2p10: calls in arguments run in either order, which is unspecified and not undefined.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
int next(int *p) { return ++*p; }
int join(int a, int b) { return 10 * a + b; }
kernel void k(global int *out) { int n = 0; out[0] = join(next(&n), next(&n)); }
