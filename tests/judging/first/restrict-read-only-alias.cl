// C99 6.7.3.1: restrict pointers may alias when nothing is modified through them, or when they touch disjoint elements.
// right: valid
/* cldelta
global = [2]
[args]
a = [1, 2, 0, 0]
b = { alias = "a" }
c = { alias = "a" }
[expect]
a = [1, 2, 2, 4]
*/
kernel void k(global int *restrict a, global const int *restrict b, global const int *restrict c) { size_t i = get_global_id(0); a[2 + i] = b[i] + c[i]; }
