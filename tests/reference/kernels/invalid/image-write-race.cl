// invalid: data-race
// says: pixel (1, 0)
/* cldelta
global = [2]
[args]
image = { width = 2, height = 2, order = "rgba", type = "float", fill = 1 }
*/
kernel void k(write_only image2d_t image) { write_imagef(image, (int2)(1, 0), 0.0f); }
