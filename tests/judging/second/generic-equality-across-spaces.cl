// Address Space Conversions: comparing generic pointers into different spaces is undefined, even by ==.
// right: invalid bad-pointer
/* cldelta
global = [1]
local = [1]
options = "-cl-std=CL3.0"
[args]
out = { count = 1 }
*/
bool same(int *a, int *b) { return a == b; }
kernel void k(global int *out) { int x = 0; out[0] = 1 + same(out, &x); }
