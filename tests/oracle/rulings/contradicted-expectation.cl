/* cldelta
global = [4]
[args]
out = { count = 4 }
[expect]
out = [7, 7, 7, 8]
*/
// pocl: undecided: out[3]
// none: undecided: out[3]
kernel void k(global int *out) { out[get_global_id(0)] = 7; }
