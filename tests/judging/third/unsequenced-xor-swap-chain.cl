// C99 6.5p2: the chained xor swap modifies one element twice between sequence points.
// right: invalid unsequenced
/* cldelta
global = [1]
local = [1]
[args]
v = [3, 5]
i = 0
j = 1
*/
kernel void k(global int *v, int i, int j) { v[i] ^= v[j] ^= v[i] ^= v[j]; }
