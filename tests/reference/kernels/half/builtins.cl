/* cldelta
global = [2]
local = [2]
[args]
in = [2.75, -1.5, 8.0, 0.25]
out = { count = 8 }
bits = { count = 4 }
[expect]
out = [0.75, 2.0, 0.25, 2.75, 1.0, 2050.0, -1.0, 1.0]
bits = [15360, 4, 65535, 0]
*/
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global const half *in, global half *out, global ushort *bits) {
  local half shared[4];
  event_t copied = async_work_group_copy(shared, in, 4, 0);
  wait_group_events(1, &copied);
  if (get_local_id(0) != 0) return;
  half4 all = vload4(0, shared);
  out[0] = fract(all.x, &out[1]);
  vstore2(shuffle(all, (ushort2)(3, 0)), 1, out);
  out[4] = as_half((ushort)0x3c00);
  out[5] = convert_half_rtp(2049);
  vstore2(clamp(all.yz, -1.0h, 1.0h), 3, out);
  bits[0] = as_ushort(sign(all.z));
  int exponent;
  frexp(all.z, &exponent);
  bits[1] = exponent;
  vstore2(as_ushort2(signbit(all.yz)), 1, bits);
}
