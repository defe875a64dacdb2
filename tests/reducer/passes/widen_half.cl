/* cldelta
global = [1]
[args]
out = { count = 4, fill = 1.5 }
*/
// needs: cl_khr_fp16
// gives: global float *out
// gives: convert_float2(vload2(0, out))
// gives: out[3] = (float)(x.x * 2.5f)
// keeps: fill = 1.5
// never: cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global half *out) {
  half2 x = convert_half2(vload_half2(0, out));
  vstore_half((float)(x.x * 2.5h), 3, out);
}
