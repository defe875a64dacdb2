// C99 6.2.6.1p6: a struct with unset members may be copied and returned, if only set ones are read.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 1 }
n = 4
[expect]
out = [4]
*/
typedef struct { int a, b; float3 v; } S;
S make(int n) { S s; s.a = n; return s; }
kernel void k(global int *out, int n) { S t = make(n), u = t; out[0] = u.a; }
