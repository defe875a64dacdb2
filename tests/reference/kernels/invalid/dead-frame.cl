/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: bad-pointer
int *escape(int x) { int *p = &x; return p; }
kernel void k(global int *out) {
  out[0] = *escape(1);
}
