/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
tmp = { count = 33554432 }
*/
// pocl: unsupported: local memory
kernel void k(global uchar *out, local uchar *tmp) {
  tmp[5] = 1;
  out[0] = tmp[5];
}
