/* cldelta
global = [1]
[args]
out = { count = 4 }
n = 1
*/
// gives: { out[0] = 2; for
// gives: int i = 0; out[1] += i
// drops: switch
// keeps: out[2] = 7
kernel void k(global int *out, int n) {
  if (n) out[0] = 1; else out[0] = 2;
  for (int i = 0; i < 4; i++) {
    if (out[3]) break;
    out[1] += i;
  }
  switch (n) {
    case 1: out[2] = 7; break;
  }
}
