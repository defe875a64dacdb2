// C99 6.4.5p6: whether equal string literals are distinct is unspecified.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
kernel void k(global int *out) { constant char *a = "abc", *b = "abc"; out[0] = a == b; }
