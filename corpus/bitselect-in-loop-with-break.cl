/* cldelta
version = 1
global = [1]

[args]
a = 0
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: The compiler crashes on `bitselect` in a loop with a `break`.
kernel void k(int a, global int *out) {
  for (int i = 0;; i++) {
    if (a < i)
      break;
    *out = bitselect(0, 0, i);
  }
}
