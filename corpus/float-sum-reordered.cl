/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }
a = 16

[expect]
out = [41.017906]
*/
// The bug: A loop's sum of floats is reordered, although no option allows that.
kernel void k(global float *out, int a) {
  for (int i = 0; i < a; i++)
    *out += 2.5636194f;
}
