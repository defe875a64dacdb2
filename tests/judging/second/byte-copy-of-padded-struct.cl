// C99 6.2.6.1: an object may be copied as unsigned chars, with its padding and the pointer in it.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
in = [30]
[expect]
out = [37]
*/
typedef struct { char c; global const int *p; int3 v; } S;
kernel void k(global int *out, global const int *in) {
  S a, b; a.c = 1; a.p = in; a.v = (int3)(1, 2, 3);
  for (uint i = 0; i < sizeof a; i++) ((uchar *)&b)[i] = ((uchar *)&a)[i];
  out[0] = b.c + *b.p + b.v.x + b.v.y + b.v.z;
}
