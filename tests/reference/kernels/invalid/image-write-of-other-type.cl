// invalid: bad-argument
/* cldelta
global = [2]
[args]
image = { width = 2, height = 2, order = "rgba", type = "float", fill = 1 }
*/
kernel void k(write_only image2d_t image) { write_imagei(image, (int2)get_global_id(0), 0); }
