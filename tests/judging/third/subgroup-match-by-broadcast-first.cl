// Ballot and non-uniform arithmetic: peeling one key per round counts each key once per item, whatever the size.
// right: valid
/* cldelta
global = [8]
local = [8]
options = "-cl-std=CL3.0"
[args]
out = { count = 3 }
in = [0, 2, 2, 1, 0, 2, 2, 0]
[expect]
out = [3, 1, 4]
*/
kernel void k(global int *out, global const int *in) {
  int key = in[get_global_id(0)]; bool done = false;
  for (int r = 0; r < 3; r++)
    if (!done) {
      if (sub_group_broadcast_first(key) == key) {
        int n = sub_group_non_uniform_reduce_add(1);
        if (sub_group_elect()) atomic_add(out + key, n);
        done = true;
      }
    }
}
