// doubt: CLK_IMAGE_MEM_FENCE
/* cldelta
global = [2]
options = "-cl-std=CL3.0"
[args]
image = { width = 2, height = 2, order = "rgba", type = "float", fill = 1 }
*/
kernel void k(read_write image2d_t image) {
  int2 at = get_global_id(0);
  write_imagef(image, at, 0.0f);
  read_imagef(image, at);
}
