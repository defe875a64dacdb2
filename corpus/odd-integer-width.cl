/* cldelta
version = 1
global = [1]

[args]
a = [0, 0, 0, 0]
b = 0
*/
// The bug: The back end gives up on the wide integer that the optimizer makes of a vector argument.
kernel void k(ulong4 a, int b) {
  ulong *p = (ulong *)&a;
  while (b)
    a = max(p[b], (ulong4)(p[1]));
}
