// Generic Address Space: one byte-wise copy moves a struct from global to private, local and back.
// right: valid
/* cldelta
global = [2]
local = [2]
options = "-cl-std=CL2.0"
[args]
out = { count = 4 }
in = [1, 2, 3, 4]
[expect]
out = [3, 14, 1, 12]
*/
typedef struct { int a, b; } P;
void copy(void *d, const void *s, size_t n) { uchar *p = d; const uchar *q = s; while (n--) *p++ = *q++; }
kernel void k(global int *out, global const int *in) {
  local P t[2]; P p; copy(&p, in + 2 * get_local_id(0), sizeof p); p.b += 10; copy(t + get_local_id(0), &p, sizeof p);
  barrier(CLK_LOCAL_MEM_FENCE); copy(out + 2 * get_local_id(0), t + 1 - get_local_id(0), sizeof p);
}
