/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: restrict
// says: `to`
void twice(global int *restrict to, global int *from) { *to = 2 * *from; }
kernel void k(global int *out) {
  twice(out, out);
}
