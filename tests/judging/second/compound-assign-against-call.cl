// C99 6.5.16: x may be read before or after the call that changes it.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 2 }
*/
int bump(int *x) { *x += 10; return 1; }
kernel void k(global int *out) { int x = 1, y = 1; x += bump(&x); out[0] = x; out[1] = y + bump(&y); }
