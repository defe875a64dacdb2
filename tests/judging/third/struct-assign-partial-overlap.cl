// C99 6.5.16.1: assignment between objects that overlap inexactly is undefined.
// right: invalid overlap
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 4 }
*/
typedef struct { int v[4]; } S;
typedef union { S a; struct { int pad; S b; } t; } U;
kernel void k(global int *out) { U u = {{{1, 2, 3, 4}}}; u.t.b = u.a; for (int i = 0; i < 4; i++) out[i] = u.t.b.v[i]; }
