// Integer Functions: clz, ctz, popcount and rotate work at the argument's own width.
// right: valid
/* cldelta
global = [1]
options = "-cl-std=CL3.0"
[args]
out = { count = 5 }
z = 0
m = -127
[expect]
out = [8, 8, 2, -64, -32512]
*/
kernel void k(global int *out, char z, char m) { out[0] = clz(z); out[1] = ctz(z); out[2] = popcount(m); out[3] = rotate(m, (char)-1); out[4] = upsample(m, (uchar)z); }
