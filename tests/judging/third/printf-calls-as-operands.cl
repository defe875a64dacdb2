// C99 6.5: two helpers that print are operands of one +, so their lines come in either order.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
*/
int a(void) { printf("a\n"); return 1; }
int b(void) { printf("b\n"); return 2; }
kernel void k(global int *out) { out[0] = a() + b(); }
