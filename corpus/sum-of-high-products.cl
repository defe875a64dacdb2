/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [512] }
a = 0
b = 1
c = 4

[expect]
out = [4]
*/
// The bug: A loop that adds `mul_hi` four times gives half the sum.
kernel void k(global int *out, int a, int b, int c) {
  while (c--)
    a += mul_hi(*out, b ? 8388608 : *out);
  *out = a;
}
