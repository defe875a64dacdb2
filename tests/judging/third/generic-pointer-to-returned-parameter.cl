// C99 6.2.4: the helper returns a generic pointer into its by-value parameter, which is dead at the read.
// right: invalid bad-pointer
/* cldelta
global = [1]
local = [1]
options = "-cl-std=CL2.0"
[args]
out = { count = 1 }
x = 3
*/
typedef struct { int v[2]; } P;
int *larger(P p) { return p.v + (p.v[1] > p.v[0]); }
kernel void k(global int *out, int x) { P p = {{x, 5}}; out[0] = *larger(p); }
