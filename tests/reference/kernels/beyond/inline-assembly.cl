/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// unsupported: assembly
kernel void k(global int *out) {
  __asm__("nop");
}
