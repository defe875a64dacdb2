// Shuffles: each item reads the mirrored lane twice, which restores its value in a sub-group of any size.
// right: valid
/* cldelta
global = [7]
local = [7]
options = "-cl-std=CL3.0"
[args]
out = { count = 7 }
[expect]
out = [0, 3, 6, 9, 12, 15, 18]
*/
kernel void k(global long *out) {
  uint p = get_sub_group_size() - 1 - get_sub_group_local_id();
  long v = sub_group_shuffle((long)get_global_id(0) * 3 + (1L << 40), p);
  out[get_global_id(0)] = sub_group_shuffle(v, p) - (1L << 40);
}
