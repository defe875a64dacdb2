// Specifying Attributes of Variables: endian(device) is the default, and changes nothing.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 1 }
in = [258]
[expect]
out = [258]
*/
kernel void k(global int *out, global int *in) { global int *p __attribute__((endian(device))) = in; out[0] = *p; }
