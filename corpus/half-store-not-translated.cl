/* cldelta
version = 1
global = [1]

[args]
out = { count = 2 }
a = [0.0, 0.0]

[expect]
out = [
  { value = 0.0, min = -0.0, max = 0.0 }, { value = 0.0, min = -0.0, max = 0.0 }
]
*/
// The bug: The translation of `vstorea_half2_rtz` fails, and the driver then divides by zero.
// Room for doubt: It was seen under drm-shim, and not on the hardware.
kernel void k(global half *out, float2 a) {
  vstorea_half2_rtz(a, 0, out);
}
