// Specifying Attributes of Types: aligned with no number means the target's largest useful alignment.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
struct S { short f[3]; } __attribute__((aligned));
kernel void k(global int *out) { out[0] = sizeof(struct S); }
