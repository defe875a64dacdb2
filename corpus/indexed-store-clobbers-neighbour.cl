/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }
a = 0

[expect]
out = [1, 0, 0]
*/
// The bug: A store to `x[i].o` zeroes a member of the next struct.
struct S {
  ulong m;
  int n;
  ulong o;
};

kernel void k(global struct S *out, int a) {
  struct S x[2] = {{0, 0, 1}, {1}};
  x[a].o = 0;
  for (a = 0; a < 2; a++)
    *out = x[a];
}
