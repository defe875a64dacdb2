/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: bad-pointer
// says: lifetime
kernel void k(global int *out) {
  int *p;
  for (;;) { int x = 1; p = &x; break; }
  out[0] = *p;
}
