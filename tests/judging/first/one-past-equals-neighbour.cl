// C99 6.5.9p6: one past an array may or may not equal the start of another.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 2 }
*/
kernel void k(global int *out) { local int a[4], b[4]; out[0] = a + 4 == b; out[1] = b + 4 == a; }
