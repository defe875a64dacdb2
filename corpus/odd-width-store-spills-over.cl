/* cldelta
version = 1
global = [1]

[args]
out = { count = 2, values = [0, 0, 1, 0] }

[expect]
out = [0, 0, 1, 0]
*/
// The bug: The optimizer stores seven bytes of a struct as one integer, and the back end writes eight.
struct S {
  char m;
  int n;
};

kernel void k(global struct S *out) {
  struct S x = {0};
  struct S y = {0};
  char *p = &x.m;
  char *q = &y.m;
  char **p2 = x.n ? &p : &q;
  **p2 = 0;
  *out = y;
}
