// C99 6.3.2.3p6: a private array's address is implementation-defined beyond its alignment.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
kernel void k(global uint *out) { char a[3] = {0}; out[0] = (uint)((uintptr_t)a & 255); }
