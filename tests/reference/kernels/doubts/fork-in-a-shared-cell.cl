/* cldelta
global = [2]
local = [2]
[args]
out = { count = 4 }
x = 9.0
*/
// doubt: parts of the same value
kernel void k(global int *out, float x) {
  size_t me = get_global_id(0);
  ((global uchar *)out)[me] = me == 0 ? (int)sqrt(x) : 7;
}
