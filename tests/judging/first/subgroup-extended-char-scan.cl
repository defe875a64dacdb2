// Sub-Group Extended Types: the identity of a char scan is CHAR_MAX, and vectors can be broadcast.
// right: valid
/* cldelta
global = [8]
local = [8]
options = "-cl-std=CL3.0"
[args]
out = { count = 8 }
[expect]
out = { count = 8, fill = 1 }
*/
kernel void k(global int *out) { char c = sub_group_scan_exclusive_min((char)-5); short3 v = sub_group_broadcast((short3)((short)get_sub_group_local_id(), 2, 3), 0); out[get_global_id(0)] = c == (get_sub_group_local_id() ? -5 : 127) && v.x == 0 && v.z == 3; }
