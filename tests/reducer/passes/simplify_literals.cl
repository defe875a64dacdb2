/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// gives: out[0] = 1;
// gives: / 32u
// gives: / 37;
// never: / 0u
// keeps: CLK_GLOBAL_MEM_FENCE
kernel void k(global int *out) {
  out[0] = 70000;
  out[1] = out[2] / 37u;
  barrier(CLK_GLOBAL_MEM_FENCE);
}
