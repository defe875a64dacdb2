// Restrictions: Duff's device is irreducible control flow, whose legality is implementation-defined.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 7 }
in = { count = 7, range = [1, 1] }
n = 7
*/
kernel void k(global int *out, global const int *in, int n) {
  int r = (n + 2) / 3;
  switch (n % 3) { case 0: do { *out++ = *in++; case 2: *out++ = *in++; case 1: *out++ = *in++; } while (--r > 0); }
}
