/* cldelta
version = 1
global = [8]
local = [8]

[args]
out = { count = 8 }

[expect]
out = { range = [0, 1] }
*/
// The bug: A helper reads another work-item's lane of an `int3`.
__attribute__((noinline))
int f(int3 a) {
  return a.z;
}

kernel void k(global int *out) {
  out[get_global_id(0)] = f(get_global_id(0));
}
