/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
// doubt: `%-4d` does not fit argument 3
kernel void k(global int *out) {
  printf("%lu %-4d", (ulong)out[0], (long)out[0]);
}
