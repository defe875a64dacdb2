// atomic_compare_exchange: each work-item replaces its own byte of one word, so every order ends alike.
// right: valid
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
w = [0xaaaaaaaa]
[expect]
w = [0x04030201]
*/
kernel void k(global atomic_uint *w) {
  uint s = 8 * get_global_id(0), e = 0;
  for (int t = 0; t < 16; t++)
    if (atomic_compare_exchange_strong_explicit(w, &e, (e & ~(255u << s)) | ((uint)(get_global_id(0) + 1) << s), memory_order_relaxed, memory_order_relaxed, memory_scope_work_group)) break;
}
