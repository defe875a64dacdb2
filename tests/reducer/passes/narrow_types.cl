/* cldelta
global = [1]
[args]
out = { count = 1 }
wide = { count = 1 }
n = 500000000
m = 2000000000
*/
// gives: int s = 3
// gives: global int *out
// keeps: long m
// keeps: global long *wide
kernel void k(global long *out, global long *wide, long n, long m) {
  short s = 3;
  *out = n * 4 + s;
  *wide = m * 4;
}
