/* cldelta
version = 1
global = [1]
local = [1]

[args]
out = { count = 1 }

[expect]
out = [0, 0, 0]
*/
// The bug: A struct's members without an initializer are not zero.
struct S {
  ushort m[2];
  ushort n;
};

kernel void k(global struct S *out) {
  local struct S x;
  x = (struct S){{0}};
  *out = x;
}
