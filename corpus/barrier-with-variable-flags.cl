/* cldelta
version = 1
global = [1]
local = [1]

[args]
a = 0
*/
// The bug: an assertion fails when a barrier's flags are no constant.
kernel void k(int a) {
  barrier(a);
}
