/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: The compiler crashes on a `constant` array of structs whose index is a `constant` variable.
struct S {
  int m;
};

constant struct S x[1] = {{0}};
constant int y = 0;

kernel void k(global int *out) {
  *out = x[y].m;
}
