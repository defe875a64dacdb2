// Assignment Operator: the order of its operands is unspecified, here two calls that advance one state.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 2 }
*/
int next(int *s) { return (*s)++; }
kernel void k(global int *out) { int s = 0; out[next(&s)] = 10 + next(&s); }
