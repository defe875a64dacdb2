// C99 6.7.3.1: restrict is about the objects accessed, so interleaved elements of one buffer are fine.
// right: valid
/* cldelta
global = [2]
[args]
a = [0, 5, 0, 7]
b = { alias = "a" }
[expect]
a = [6, 5, 8, 7]
*/
kernel void k(global int *restrict a, global const int *restrict b) { a[2 * get_global_id(0)] = b[2 * get_global_id(0) + 1] + 1; }
