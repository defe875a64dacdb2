// Image Write Functions: x equal to the width is undefined, though the offset lies inside the image.
// right: invalid out-of-bounds
/* cldelta
global = [1]
[args]
a = { width = 2, height = 2, order = "rgba", type = "float" }
x = 2
*/
kernel void k(write_only image2d_t a, int x) { write_imagef(a, (int2)(x, 0), (float4)(1.0f)); }
