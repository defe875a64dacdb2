/* cldelta
global = [65536]
local = [65536]
[args]
out = { count = 65536 }
*/
// pocl: unsupported: 65536 work-items
kernel void k(global uchar *out) { out[get_global_id(0)] = 1; }
