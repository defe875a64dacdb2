/* cldelta
global = [1]
[args]
out = { count = 4 }
n = 2
*/
// drops: 11
// drops: 33
// keeps: 22
// keeps: if (i) out[3] = 44
kernel void k(global int *out, int n) {
  if (n > 5) out[1] = 11;
  out[2] = n ? 22 : 33;
  for (int i = 0; i < n; i++)
    if (i) out[3] = 44;
}
