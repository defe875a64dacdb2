// Relative Error as ULPs: pow and log2 may just miss an integer, which changes a trip count.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 2 }
x = 3.0
*/
kernel void k(global int *out, float x) {
  for (int i = 0; i < 20 && i < (int)pow(x, 2.0f); i++) out[0]++;
  out[1] = ceil(log2(x + 5.0f));
}
