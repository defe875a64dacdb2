/* cldelta
version = 1
global = [1]
local = [1]

[args]
a = [0, 0]
*/
// The bug: `vstore2` to a local array gets a pointer of the wrong type.
kernel void k(int2 a) {
  local int x[2];
  vstore2(a, 0, x);
}
