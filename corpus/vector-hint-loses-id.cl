/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: With `vec_type_hint`, `get_global_id` in a `noinline` helper gives garbage.
__attribute__((noinline))
int f(void) {
  return get_global_id(0);
}

__attribute__((vec_type_hint(uchar16)))
kernel void k(global int *out) {
  *out = f();
}
