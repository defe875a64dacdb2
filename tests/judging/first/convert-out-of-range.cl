// Out-of-Range Behavior: convert_ without _sat is implementation-defined, here only after rounding up.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 1 }
x = 255.5
*/
kernel void k(global int *out, float x) { out[0] = convert_uchar_rtp(x); }
