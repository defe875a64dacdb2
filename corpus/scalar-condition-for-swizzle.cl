/* cldelta
version = 1
global = [1]

[args]
a = [0, 0, 0, 0]
b = 0
*/
// The bug: a scalar condition between vectors is refused as invalid SPIR-V.
kernel void k(int4 a, int b) {
  a.s31 = b ? 0 : (int2)(0);
}
