// Atomic Functions: a bounded strong compare-exchange loop lets exactly three of six items take a token.
// right: valid
/* cldelta
global = [6]
local = [3]
options = "-cl-std=CL2.0"
[args]
c = { count = 1 }
won = { count = 1 }
[expect]
c = [3]
won = [3]
*/
kernel void k(global atomic_int *c, global atomic_int *won) {
  int o = atomic_load(c);
  for (int i = 0; i < 8 && o < 3; i++) if (atomic_compare_exchange_strong(c, &o, o + 1)) { atomic_fetch_add(won, 1); break; }
}
