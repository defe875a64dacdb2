/* cldelta
options = "-cl-std=CL2.0"
global = [1]
[args]
out = { count = 4 }
*/
// invalid: bad-pointer
// says: lifetime
typedef struct { int a[2]; } pair;
pair make(void) { return (pair){{1, 2}}; }
kernel void k(global int *out) {
  int *p = make().a;
  out[0] = p[1];
}
