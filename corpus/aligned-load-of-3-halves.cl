/* cldelta
version = 1
global = [1]

[args]
in = { count = 7, values = [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0] }
out = { count = 1 }

[expect]
in = [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0]
out = [0.0, 0.0, 1.0]
*/
// The bug: `vloada_half3` steps by three halves, not four.
// Upstream: https://github.com/llvm/llvm-project/pull/212218
kernel void k(global half *in, global float3 *out) {
  *out = vloada_half3(1, in);
}
