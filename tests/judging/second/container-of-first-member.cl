// C99 6.7.2.1: a pointer to a first member converts back to its struct, and a union shows a common initial sequence.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 2 }
[expect]
out = [9, 4]
*/
typedef struct { int kind; } Base;
typedef struct { Base b; float4 v; } Ball;
typedef union { struct { int kind; char c; } a; struct { int kind; float f; } b; } U;
int size(Base *b) { return b->kind == 1 ? (int)((Ball *)b)->v.w : 0; }
kernel void k(global int *out) {
  Ball s = { { 1 }, (float4)(9) }; U u; u.a.kind = 4;
  out[0] = size(&s.b); out[1] = u.b.kind;
}
