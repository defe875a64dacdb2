/* cldelta
global = [4]
options = "-cl-no-such-option"
[args]
out = { count = 4 }
*/
// pocl: unsupported
kernel void k(global int *out) { out[get_global_id(0)] = 1; }
