// Alignment of Types: half3 is aligned to eight bytes, in a struct passed by value too.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 3 }
s = [1, 2.0, 3.0, 4.0, 5]
[expect]
out = [24, 8, 15]
*/
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef struct { char c; half3 v; short t; } S;
kernel void k(global int *out, S s) {
  out[0] = sizeof(S); out[1] = (char *)&s.v - (char *)&s;
  out[2] = s.c + (int)(s.v.x + s.v.y + s.v.z) + s.t;
}
