/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// unsupported: #pragma clang fp
kernel void k(global float *out) {
#pragma clang fp reassociate(on)
  out[0] = out[1] + out[2] + out[3];
}
