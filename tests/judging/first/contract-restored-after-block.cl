// Floating-point Macros and Pragmas: the pragma ends with its block, so the later expression may fuse.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 2 }
a = "0x1.001p0f"
c = "-0x1.002p0f"
*/
kernel void k(global int *out, float a, float c) {
  {
#pragma OPENCL FP_CONTRACT OFF
    out[0] = a * a + c == 0.0f;
  }
  out[1] = a * a + c == 0.0f;
}
