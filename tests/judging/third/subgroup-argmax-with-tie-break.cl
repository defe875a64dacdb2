// Sub-Group Functions: an argmax by two reductions and a packed atomic max is the same for every size.
// right: valid
/* cldelta
global = [12]
local = [12]
options = "-cl-std=CL3.0"
[args]
out = { count = 1 }
in = [3, 9, 1, 9, 4, 0, 2, 8, 9, 5, 6, 7]
[expect]
out = [2558]
*/
kernel void k(global int *out, global const int *in) {
  int v = in[get_global_id(0)], m = sub_group_reduce_max(v), i = sub_group_reduce_min(v == m ? (int)get_global_id(0) : INT_MAX);
  if (i == (int)get_global_id(0)) atomic_max(out, m * 256 + 255 - i);
}
