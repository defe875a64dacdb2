/* cldelta
global = [1]
[args]
out = { count = 4 }
n = 6
*/
// gives: out[0] = 42
// drops: int n
// keeps: i ^ 9
kernel void k(global int *out, int n) {
  out[0] = n * 7;
  for (int i = 0; i < 3; i++) out[1] += i ^ 9;
}
