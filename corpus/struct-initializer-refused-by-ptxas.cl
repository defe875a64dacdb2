/* cldelta
version = 1
global = [1]

[args]
a = 0
out = { count = 1 }
b = [0, 0, 0]

[expect]
out = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0]
*/
// The bug: A struct of `int3` with a partial initializer compiles to PTX that `ptxas` refuses.
struct S {
  int3 m;
  int3 n;
  int3 o;
};

struct S2 {
  struct S m[2];
  int n;
};

kernel void k(int a, global struct S2 *out, int3 b) {
  struct S2 x = {{{(int3)(0)}, {(int3)(0, 0, 1)}}, a};
  x.m->n = b;
  *out = x;
}
