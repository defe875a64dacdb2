/* cldelta
global = [1]
[args]
out = { count = 4 }
n = 2
*/
// gives: out[2] = n * n
// gives: if (n < 0) return; *out = n;
// gives: int t = n + 1; out[1] = t * t
// keeps: void k(
int square(int a) { return a * a; }
void store(global int *p, int v) {
  if (v < 0) return;
  *p = v;
}
kernel void k(global int *out, int n) {
  out[1] = ({ int t = n + 1; t * t; });
  out[2] = square(n);
  store(out, n);
}
