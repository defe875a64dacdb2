// Keywords: reserved data types such as quad and float4x4 shall not be used otherwise.
// right: invalid ill-formed
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
typedef struct { float4 row[4]; } float4x4;
kernel void k(global int *out) { int quad = sizeof(float4x4); out[0] = quad; }
