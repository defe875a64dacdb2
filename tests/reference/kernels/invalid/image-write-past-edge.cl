// invalid: out-of-bounds
// says: column 2
/* cldelta
global = [2]
[args]
image = { width = 2, height = 2, order = "rgba", type = "float", fill = 1 }
*/
kernel void k(write_only image2d_t image) {
  write_imagef(image, (int2)(get_global_id(0) + 1, 0), 0.0f);
}
