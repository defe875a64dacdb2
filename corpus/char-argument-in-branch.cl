/* cldelta
version = 1
global = [1]

[args]
a = 0
b = 0
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: The compiler crashes on a `char` argument that a branch changes.
// Room for doubt: It was seen under drm-shim, and not on the hardware.
kernel void k(char a, char b, global int *out) {
  if (b)
    a ^= 1;
  *out = a;
}
