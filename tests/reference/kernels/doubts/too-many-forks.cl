/* cldelta
global = [1]
[args]
out = { count = 4 }
x = 9.0
*/
// doubt: too many
kernel void k(global int *out, float x) {
  for (int i = 0; i < 12; i++)
    if (sqrt(x) < 3.0f) out[0] += i;
}
