// printf Format String: a vector specifier without a length modifier is undefined.
// right: invalid bad-argument
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
kernel void k(global int *out) { printf("%v2d\n", (int2)(1, 2)); out[0] = 1; }
