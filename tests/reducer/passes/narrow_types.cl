/* cldelta
global = [1]
[args]
out = { count = 1 }
n = 2000000000
*/
// gives: int s = 3
// gives: global int *out
// keeps: long n
kernel void k(global long *out, long n) {
  short s = 3;
  *out = n * 4 + s;
}
