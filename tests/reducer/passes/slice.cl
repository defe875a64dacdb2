/* cldelta
global = [1]
[args]
out = { count = 4 }
log = { count = 2 }
n = 2
*/
// wrong: 0
// drops: hash * 31
// drops: log[0]
// keeps: bump(&sum)
// keeps: *p += 5
// keeps: out[0] = sum
void bump(int *p) { *p += 5; }
kernel void k(global int *out, global int *log, int n) {
  int sum = n;
  uint hash = 1;
  for (int i = 0; i < 3; i++) {
    bump(&sum);
    hash = hash * 31 + i;
  }
  log[0] = hash;
  out[0] = sum;
}
