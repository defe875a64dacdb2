/* cldelta
global = [4]
[args]
out = { count = 4 }
*/
// pocl: undecided: nothing can judge
// none: undecided: assembly
kernel void k(global int *out) {
  __asm__("");
  out[get_global_id(0)] = 1;
}
