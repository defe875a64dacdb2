// 32-bit atomics: whoever draws a ticket does that job, and the job's result does not depend on who.
// right: valid
/* cldelta
global = [3]
local = [1]
[args]
out = { count = 5 }
next = [0]
[expect]
out = [1, 2, 5, 10, 17]
next = [8]
*/
kernel void k(global int *out, global int *next) {
  for (int t = 0; t < 8; t++) {
    int j = atomic_inc(next);
    if (j >= 5) break;
    out[j] += j * j + 1;
  }
}
