/* cldelta
global = [1]
[args]
out = { count = 4 }
scratch = { count = 4 }
*/
// doubt: greater alignment
kernel void k(global int *out, local int *scratch) {
  *(local int4 *)scratch = (int4)(1, 2, 3, 4);
  out[0] = scratch[2];
}
