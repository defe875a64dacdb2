// C99 6.7.3.1: a pointer copied from a restrict pointer, through a struct and a call, is based on it.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
a = [1, 2]
[expect]
a = [7, 6]
*/
typedef struct { global int *p; } View;
View shifted(View v) { v.p++; return v; }
kernel void k(global int *restrict a) { View v = { a }; a[1] = 3; *shifted(v).p *= 2; *v.p += a[1]; }
