// Floating-point Macros and Pragmas: FP_CONTRACT OFF, given through _Pragma, forbids fusing in its block.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 2 }
a = "0x1.001p0f"
c = "-0x1.002p0f"
[expect]
out = [0.0, "0x1p-24f"]
*/
kernel void k(global float *out, float a, float c) { _Pragma("OPENCL FP_CONTRACT OFF") out[0] = a * a + c; out[1] = fma(a, a, c); }
