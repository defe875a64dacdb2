// Atomic Functions take generic pointers: one helper serves an atomic member in local and in global memory.
// right: valid
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
g = [7, 0]
out = { count = 1 }
[expect]
g = [7, 6]
out = [4]
*/
typedef struct { int tag; atomic_int n; } Cell;
void bump(Cell *c, int v) { atomic_fetch_add_explicit(&c->n, v, memory_order_relaxed, memory_scope_work_group); }
kernel void k(global Cell *g, global int *out) {
  local Cell l;
  if (get_local_id(0) == 0) atomic_init(&l.n, 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = 0; i < 2; i++) bump(i ? (Cell *)g : (Cell *)&l, i ? get_global_id(0) : 1);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 1) out[0] = atomic_load_explicit(&l.n, memory_order_relaxed, memory_scope_work_group);
}
