// Atomic Restrictions: an atomic operation on a private object is undefined.
// right: invalid bad-pointer
/* cldelta
global = [1]
options = "-cl-std=CL2.0"
[args]
out = { count = 1 }
*/
int bump(atomic_int *p) { atomic_init(p, 4); return atomic_fetch_add(p, 1); }
kernel void k(global int *out) { atomic_int a; out[0] = bump(&a); }
