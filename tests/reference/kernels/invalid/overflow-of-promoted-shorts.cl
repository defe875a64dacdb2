/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: signed-overflow
// says: 65535 * 65535 overflows int
kernel void k(global int *out) {
  ushort a = 65535;
  out[0] = a * a;
}
