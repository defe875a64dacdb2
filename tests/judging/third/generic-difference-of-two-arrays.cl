// C99 6.5.6: subtracting pointers into different arrays is undefined, also through generic pointers.
// right: invalid bad-pointer
/* cldelta
global = [1]
local = [1]
options = "-cl-std=CL2.0"
[args]
out = { count = 1 }
i = 1
*/
long gap(const int *a, const int *b) { return a - b; }
kernel void k(global long *out, int i) { int a[2] = {1, 2}, b[2] = {3, 4}; out[0] = gap(a + i, b); }
