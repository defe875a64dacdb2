/* cldelta
version = 1
global = [1]

[args]
in = { count = 1, values = [1, 0, 0] }

[expect]
in = [1, 0, 0]
*/
// The bug: `printf` of two `int3` and a string crashes.
kernel void k(global int3 *in) {
  printf("%40.20v3hld %-v3hlx %s \n", *in, *in, "t");
}
