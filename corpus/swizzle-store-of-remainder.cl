/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }
a = [0, 0]

[expect]
out = [0, 32, 0, 32]
*/
// The bug: A vector remainder stored to `.odd` loses a lane.
kernel void k(global int4 *out, int2 a) {
  (*out).odd = clz(a) % 64;
}
