// invalid: out-of-bounds
// says: line 9:
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
#line 100 "other.cl"
kernel void k(global int *out) { out[1] = 0; }
