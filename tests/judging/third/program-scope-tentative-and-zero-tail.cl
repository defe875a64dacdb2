// Program Scope Variables: a declaration before the definition names one object, and what has no initializer is zero.
// right: valid
/* cldelta
global = [1]
local = [1]
options = "-cl-std=CL2.0"
[args]
out = { count = 3 }
[expect]
out = [4, 0, 1]
*/
extern global int table[4];
global float4 unset; global int *global nowhere;
int at(int i) { return table[i]; }
global int table[4] = {[1] = 4};
kernel void k(global int *out) { out[0] = at(1); out[1] = at(3) + (int)unset.w; out[2] = nowhere == 0; }
