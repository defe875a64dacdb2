/* cldelta
global = [64]
[args]
in = { count = 1024, repeat = [0.3141, -1.9637, -1.8131, -1.2763, 1.8207, -1.2139, 1.0229, 1.7186, 1.7682, -0.6225, -0.5808, 0.0988, 1.1024] }
out = { count = 64 }
n = 256
*/
// Functions that may be derived, native ones, and a conversion to bytes.
kernel void k(global const float4 *in, global uchar4 *out, int n) {
  float4 p = in[get_global_id(0)] * (1 + get_global_id(0) / 64.0f);
  float light = fmax(dot(normalize(p.xyz), (float3)(0.6f, 0, 0.8f)), 0.05f);
  float4 colour = (float4)(pow(light, 2.2f), 0.5f + 0.5f * sin(9 * p.w) * cos(p.x),
                           tanh(p.y) * tanh(p.y), native_exp(-p.z * p.z) * native_sqrt(light));
  out[get_global_id(0)] = convert_uchar4_sat_rte(colour * 255);
}
