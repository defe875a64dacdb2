/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: const-write
kernel void k(global int *out) {
  const int c = 1;
  *(int *)&c = 2;
  out[0] = c;
}
