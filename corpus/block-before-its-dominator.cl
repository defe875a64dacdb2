/* cldelta
version = 1
global = [1]

[args]
a = 0
b = 0
*/
// The bug: A block of two nested loops is written before its dominator.
kernel void k(int a, int b) {
  for (; a; ++b)
    while (b)
      a = b;
}
