// C99 6.7.3.1: restrict holds for one call, and each call's rows are disjoint although later calls read what earlier ones wrote.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
m = [1, 2, 3, 4, 5, 6]
[expect]
m = [1, 2, 4, 6, 9, 12]
*/
void add(global int *restrict d, global const int *restrict s) { d[0] += s[0]; d[1] += s[1]; }
kernel void k(global int *restrict m) { for (int r = 1; r < 3; r++) add(m + 2 * r, m + 2 * r - 2); }
