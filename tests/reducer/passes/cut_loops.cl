/* cldelta
global = [1]
[args]
out = { count = 4 }
n = 30
*/
// gives: i < 2;
// gives: int i = 20; while (i--)
// gives: j < 640
// wrong: 2
// gives: m = 2;
// keeps: out[0] += 3
kernel void k(global int *out, int n) {
  for (int i = 0; i < 20; i++)
    for (int j = 0; j < n; j++) out[0] += 3;
  int m = 4;
  while (m--) out[m] *= 5;
}
