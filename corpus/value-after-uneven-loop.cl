/* cldelta
version = 1
global = [1]

[args]
a = 0.0
out = { count = 1 }
b = 0

[expect]
out = [0]
*/
// The bug: A value from a loop's last round is that of the round after.
kernel void k(float a, global int *out, int b) {
  do {
    a = b;
  } while (++b < get_global_id(0));
  *out = a;
}
