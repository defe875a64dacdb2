/* cldelta
build_only = true
*/
kernel void k(global int *out) { out[-1] = 1; }
