/* cldelta
global = [4]
[args]
out = { count = 4 }
[expect]
out = [1, 1, 1, 2]
*/
// pocl: wrong-result: judged by [expect] alone
kernel void k(global int *out) {
  if (0) __asm__("");
  out[get_global_id(0)] = 1;
}
