// C99 6.5.16.1: a returned struct is a value, so assigning it to the object that the callee reads is defined.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 3 }
x = 1
[expect]
out = [3, 1, 2]
*/
typedef struct { int v[3]; } S;
S turn(const S *p) { S r; r.v[0] = p->v[2]; r.v[1] = p->v[0]; r.v[2] = p->v[1]; return r; }
kernel void k(global int *out, int x) { S s = {{x, 2, 3}}; s = turn(&s); s = (S){{s.v[1], s.v[0], s.v[2]}}; s = (S){{s.v[1], s.v[0], s.v[2]}}; for (int i = 0; i < 3; i++) out[i] = s.v[i]; }
