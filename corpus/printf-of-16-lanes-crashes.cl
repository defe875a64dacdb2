/* cldelta
version = 1
global = [1]

[args]
a = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
*/
// The bug: `printf` of a `ulong16`, a `long` and a string crashes.
kernel void k(ulong16 a) {
  printf("%v16lo %lu  %s \n", a, 1L, "t");
}
