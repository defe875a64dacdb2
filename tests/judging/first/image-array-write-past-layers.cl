// Image Write Functions: a write's layer is not clamped, and one past the last is undefined.
// right: invalid out-of-bounds
/* cldelta
global = [1]
[args]
a = { width = 1, height = 1, layers = 2, order = "rgba", type = "float" }
z = 2
*/
kernel void k(write_only image2d_array_t a, int z) { write_imagef(a, (int4)(0, 0, z, 0), (float4)(1.0f)); }
