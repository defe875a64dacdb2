/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0, 0, 0, 0]
*/
// The bug: The back end gives up on a lane of a `short3` in a copied struct.
struct S {
  short3 m;
  int n;
};

kernel void k(global struct S *out) {
  struct S x = *out;
  x.n = out->m.z;
  *out = x;
}
