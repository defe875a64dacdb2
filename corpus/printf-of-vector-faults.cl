/* cldelta
version = 1
global = [1]

[args]
a = [0, 0, 0, 0]
*/
// The bug: `printf` of a `double`, an `int4` and an `int` faults, with error -9999.
kernel void k(int4 a) {
  printf("%f %40.20v4hlx %o \n", 0.0, a, 0);
}
