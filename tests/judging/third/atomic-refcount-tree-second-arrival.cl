// Memory Ordering Rules: in a bottom-up tree the second child to arrive acquires the first one's sum; nobody waits.
// right: valid
/* cldelta
global = [4]
local = [1]
options = "-cl-std=CL2.0"
[args]
s = { count = 8 }
c = { count = 4 }
[expect]
s = [0, 10, 3, 7, 1, 2, 3, 4]
c = [0, 2, 2, 2]
*/
kernel void k(global int *s, global atomic_int *c) {
  int n = 4 + get_global_id(0); s[n] = get_global_id(0) + 1;
  for (n /= 2; n > 0; n /= 2) {
    if (atomic_fetch_add_explicit(c + n, 1, memory_order_acq_rel, memory_scope_device) == 0) return;
    s[n] = s[2 * n] + s[2 * n + 1];
  }
}
