/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: The address of the first private variable counts as a null pointer.
kernel void k(global int *out) {
  int x;
  if (&x)
    x = 0;
  *out = x;
}
