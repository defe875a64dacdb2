/* cldelta
global = [1]
[args]
in = [3.0, 0.5, 2048.0, -1.0]
out = { count = 8 }
flags = { count = 4 }
[expect]
out = [9.0, 2052.0, -2.5, 4.5, 7.0, 1.5, 0.5, 2048.0]
flags = [1, 0, 3, -1]
*/
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global const half *in, global half *out, global int *flags) {
  half h = in[0];
  out[0] = h * h;
  out[1] = in[2] + h;
  out[2] = -h + 0.5h;
  h *= 1.5f;
  out[3] = h;
  half2 pair = vload2(0, in) * (half2)(2, 1) + (half)1;
  vstore2(pair, 2, out);
  out[6] = in[3] < 0 ? in[1] : in[0];
  out[7] = 2049;
  flags[0] = in[1] < in[0];
  flags[1] = !in[0];
  flags[2] = in[0];
  flags[3] = (pair > (half)2).x;
}
