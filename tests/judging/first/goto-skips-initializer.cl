// C99 6.2.4p5: a jump past a declaration leaves the object indeterminate.
// right: invalid uninitialized
/* cldelta
global = [1]
[args]
out = { count = 1 }
n = 1
*/
kernel void k(global int *out, int n) { if (n) goto use; int x = 5; use: out[0] = x; }
