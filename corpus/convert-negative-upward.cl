/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }
x = -1.5

[expect]
out = [-1]
*/
// Rounding -1.5 toward positive infinity gives -1.
kernel void k(global int *out, float x) { out[0] = convert_int_rtp(x); }
