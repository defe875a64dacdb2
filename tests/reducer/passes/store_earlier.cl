/* cldelta
global = [1]
[args]
out = { count = 4 }
n = 3
*/
// wrong: 1
// gives: early = n * 5; *out = early; }
// keeps: n * 5
kernel void k(global int *out, int n) {
  int early = n * 5;
  int late = early + 77;
  out[1] = late ^ 9;
}
