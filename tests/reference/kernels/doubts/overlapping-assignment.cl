/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// doubt: partly overlaps
typedef struct { int a[3]; } triple;
kernel void k(global int *out) {
  union { triple low; struct { int gap; triple high; } shifted; } u = {{{1, 2, 3}}};
  u.shifted.high = u.low;
  out[0] = u.shifted.high.a[2];
}
