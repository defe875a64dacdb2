/* cldelta
version = 1
global = [1]

[args]
a = 32768
out = { count = 1 }

[expect]
out = [-32768]
*/
// The bug: `(short)-a` for 32768 gives 32768, not -32768.
kernel void k(ushort a, global int *out) {
  *out = (short)-a;
}
