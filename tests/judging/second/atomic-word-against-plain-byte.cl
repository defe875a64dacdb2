// Memory Model: an atomic on a word writes all its bytes, and races with a plain store to one.
// right: invalid data-race
/* cldelta
global = [2]
local = [2]
[args]
a = [0]
*/
kernel void k(global uint *a) { if (get_global_id(0)) ((global uchar *)a)[3] = 1; else atomic_or(a, 1); }
