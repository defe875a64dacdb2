// sub_group_broadcast: the text is silent on unset values in the other work-items; it is everyday code.
// An indeterminate value is used all the same (C99 6.2.4, J.2).
// right: invalid uninitialized
/* cldelta
global = [6]
local = [6]
options = "-cl-std=CL3.0"
[args]
out = { count = 6 }
in = [42]
[expect]
out = { count = 6, fill = 42 }
*/
kernel void k(global int *out, global const int *in) {
  int v[1];
  if (get_sub_group_local_id() == 0) v[0] = in[0];
  out[get_global_id(0)] = sub_group_broadcast(v[0], 0);
}
