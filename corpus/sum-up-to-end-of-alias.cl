/* cldelta
version = 1
global = [1]

[args]
in = { count = 16, values = [
  0.0, 0.0, 0.0, 0.0, -2147483600.0, 0.0, 0.0, 2147483600.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
  0.0
] }
out = { count = 1 }
out2 = { alias = "in" }
a = 0.0

[expect]
in = [
  0.0, 0.0, 0.0, 0.0, -2147483600.0, 0.0, 0.0, 2147483600.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
  0.0
]
out = [1]
*/
// The bug: a loop that ends at a pointer from another argument to the same buffer sums nothing.
kernel void k(global float *in, global int *out, global float *out2, float a) {
  for (; in != out2 + 16; in++)
    a += *in;
  *out = a;
}
