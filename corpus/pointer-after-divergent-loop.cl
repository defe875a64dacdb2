/* cldelta
version = 1
global = [64]
local = [64]

[args]
out = { count = 63 }
a = 0
out2 = { count = 64, values = [{ value = 0, times = 60 }, 1, 0, 0, 0] }

[expect]
out = { fill = 0 }
out2 = [{ value = 0, times = 60 }, 1, 0, 0, 0]
*/
// The bug: A pointer that a loop in a divergent branch moves has its old value afterwards.
kernel void k(global int *out, int a, global int *out2) {
  if (out2[get_global_id(0)])
    for (out2 = out; out2 < out + 2; out2++) {
      if (a & 1)
        continue;
      a = *out2;
    }
  else {
    global int *p = out;
    while (p > out)
      --p;
  }
  out2[get_global_id(0)] = a;
}
