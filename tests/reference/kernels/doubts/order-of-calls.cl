/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// doubt: any order
int take(global int *p) { return ++*p; }
kernel void k(global int *out) {
  out[1] = take(out) - take(out);
}
