// printf Format String: the argument of %s shall be a literal string.
// right: invalid bad-argument
/* cldelta
global = [1]
[args]
out = { count = 1 }
s = [104, 105, 0]
*/
kernel void k(global int *out, global const char *s) { printf("%s\n", s); out[0] = 1; }
