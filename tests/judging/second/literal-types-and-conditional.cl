// C99 6.4.4.1 and 6.5.15: hex and decimal literals differ in type, and ?: converts both arms.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 6 }
m = -1
[expect]
out = [0, 1, 0, 1, 1, -1]
*/
kernel void k(global int *out, int m) {
  out[0] = m < 0x80000000; out[1] = m < 2147483648; out[2] = (m ? m : 0u) < 0;
  out[3] = (long)m < 1u; bool b = 0.25f * m; b += 1; out[4] = b; out[5] = '\xff';
}
