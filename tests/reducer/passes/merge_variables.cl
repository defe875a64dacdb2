/* cldelta
global = [1]
[args]
out = { count = 4 }
in = { count = 4, fill = 3 }
n = 2
f = 1.5
*/
// gives: out[1] = out[1] * a
// gives: * a * a *
// gives: a = *out + 1
// keeps: * f
kernel void k(global int *out, global const int *in, int n, float f) {
  int a = n + 1, b = n + 2;
  out[1] = in[1] * a * b * f;
}
