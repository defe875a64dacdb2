/* cldelta
version = 1
global = [1]
local = [1]

[args]
a = 0
*/
// The bug: A broadcast from a variable id is put in a version of SPIR-V that forbids it.
kernel void k(int a) {
  sub_group_non_uniform_broadcast(0, a);
}
