/* cldelta
version = 1
global = [1]
local = [1]
options = "-cl-std=CL3.0"

[args]
a = 0.0
*/
// The bug: `atomic_compare_exchange_strong_explicit` of an `atomic_float` does not link.
kernel void k(float a) {
  local atomic_float x;
  atomic_init(&x, 0.0f);
  atomic_compare_exchange_strong_explicit(&x, &a, a, memory_order_relaxed, memory_order_relaxed, memory_scope_work_group);
}
