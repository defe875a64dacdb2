// The Generic Address Space: one array holds pointers to three spaces, and modf stores through each.
// right: valid
/* cldelta
global = [1]
local = [1]
options = "-cl-std=CL2.0"
[args]
out = { count = 4 }
x = 2.5
[expect]
out = [2, 3, 4, 1.5]
*/
kernel void k(global float *out, float x) { local float l; float p, s = 0; float *t[3] = {out, &l, &p}; for (int i = 0; i < 3; i++) s += modf(x + i, t[i]); out[1] = l; out[2] = p; out[3] = s; }
