/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [32768] }
a = 32768

[expect]
out = [1]
*/
// The bug: `select` takes `(ushort)(32768 + 32768)` for true.
kernel void k(global int *out, ushort a) {
  *out = select((short)1, (short)0, (ushort)(a + *out));
}
