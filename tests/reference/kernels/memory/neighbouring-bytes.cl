/* cldelta
global = [4]
local = [2]
[args]
out = { count = 4 }
[expect]
out = [1, 2, 3, 4]
*/
kernel void k(global uchar *out) {
  out[get_global_id(0)] = get_global_id(0) + 1;
}
