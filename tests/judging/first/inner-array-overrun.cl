// C99 6.5.6p8 and J.2: an index past a row is undefined, though the next row follows.
// right: invalid out-of-bounds
/* cldelta
global = [1]
[args]
out = { count = 1 }
n = 3
*/
kernel void k(global int *out, int n) { int a[2][2] = {{1, 2}, {3, 4}}; out[0] = a[0][n]; }
