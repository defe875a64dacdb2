/* cldelta
global = [1]
[args]
out = { count = 4 }
n = 2
*/
// gives: *out = n
// gives: = !n
// gives: out[1] *= n
// gives: ++out[3]
// keeps: n - out[2]
kernel void k(global int *out, int n) {
  out[0] = n == 0;
  out[1] = out[1] * n;
  out[2] = n - out[2];
  out[3] += 1;
}
