/* cldelta
version = 1
global = [1]
offset = [1048576]

[args]
out = { count = 1 }

[expect]
out = [0, 0, 0]
*/
// The bug: The high bits of a value stored in a `ushort` reach the next member.
struct S {
  ushort m[2];
  char n;
};

kernel void k(global struct S *out) {
  struct S x = {{0, get_global_offset(0)}};
  struct S y = x;
  int z = *y.m;
  *out = y;
}
