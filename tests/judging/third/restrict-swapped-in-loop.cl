// C99 6.7.3.1: restrict parameters of one block are swapped, so an object written through one is reached through the other.
// right: invalid restrict
/* cldelta
global = [1]
local = [1]
[args]
a = [1, 2]
b = [0, 0]
*/
kernel void k(global int *restrict a, global int *restrict b) { for (int r = 0; r < 2; r++) { b[0] = a[0] + a[1]; b[1] = a[0]; global int *t = a; a = b; b = t; } }
