// Image Write Functions: write_imagef to an integer channel type is undefined behaviour.
// right: invalid bad-image-access
/* cldelta
global = [1]
[args]
a = { width = 1, height = 1, order = "rgba", type = "unsigned_int8" }
*/
kernel void k(write_only image2d_t a) { write_imagef(a, (int2)0, (float4)(1.0f)); }
