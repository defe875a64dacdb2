/* cldelta
global = [1]
[args]
out = { count = 4 }
n = 2
*/
// gives: n * 3 + (int)
// gives: *out +=
// gives: out[n] = max
// never: 8 / out[1];
kernel void k(global int *out, int n) {
  out[n] += max(n * 3, 1) + (int)(char)n;
  out[0] = 8 / (out[1] + 1);
}
