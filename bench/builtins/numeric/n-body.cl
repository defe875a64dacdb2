/* cldelta
global = [16]
[args]
in = { count = 1024, repeat = [0.4916, 0.9671, 1.1808, 1.7698, 0.9596, 1.6893, -1.8840, -0.1375, 1.7734, 0.5959, 1.6036, -1.5472, -0.1237] }
out = { count = 16 }
n = 64
*/
// Gravity on each body from all the others.
kernel void k(global const float4 *in, global float4 *out, int n) {
  float4 self = in[get_global_id(0)];
  float3 pull = 0;
  for (int j = 0; j < n; j++) {
    float3 gap = in[j].xyz - self.xyz;
    float inverse = rsqrt(dot(gap, gap) + 0.01f);
    pull += gap * fabs(in[j].w) * inverse * inverse * inverse;
  }
  out[get_global_id(0)] = (float4)(pull, length(pull));
}
