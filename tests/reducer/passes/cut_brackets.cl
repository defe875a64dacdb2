/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// gives: out[0] = 0;
// gives: abs(out[2] + 11);
// drops: if
// keeps: kernel void k(
kernel void k(global int *out) { if (out[1]) { out[0] = abs((out[2] + 11)); } }
