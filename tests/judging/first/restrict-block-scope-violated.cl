// C99 6.7.3.1: an object modified through a block's restrict pointer is read through another pointer in the block.
// right: invalid restrict
/* cldelta
global = [1]
[args]
out = { count = 2 }
n = 0
*/
kernel void k(global int *out, int n) { { global int *restrict p = out + n; *p = 4; out[1] = out[0]; } }
