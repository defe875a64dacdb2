// Restrictions: a sampler declared in an inner scope of a kernel is implementation-defined.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
a = { width = 2, height = 1, order = "rgba", type = "float", range = [1, 1] }
n = 1
*/
kernel void k(global float *out, read_only image2d_t a, int n) {
  if (n) { const sampler_t s = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST; out[0] = read_imagef(a, s, (int2)(2, 0)).x + 1; }
}
