// C99 6.7.8p23: the order of side effects in an initializer list is unspecified.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 2 }
*/
int next(int *p) { return ++*p; }
kernel void k(global int *out) { int n = 0; int a[2] = {[1] = next(&n), [0] = next(&n)}; out[0] = a[0]; out[1] = a[1]; }
