/* cldelta
version = 1
global = [1]

[args]
a = [0, 0]
b = 0
*/
// The bug: The compiler crashes on a `switch` that has no label.
kernel void k(long2 a, int b) {
  switch (a.y & 2) {
    b = 0;
  }
}
