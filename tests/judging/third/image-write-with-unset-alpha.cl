// opencl-facts: the alpha lane is never set, and an RGBA image stores it.
// right: invalid uninitialized
/* cldelta
global = [1]
local = [1]
[args]
o = { width = 1, height = 1, order = "rgba", type = "float" }
x = 0.5
*/
kernel void k(write_only image2d_t o, float x) { float4 c; c.xyz = (float3)(x); write_imagef(o, (int2)(0), c); }
