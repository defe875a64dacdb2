// Mapping Image Channels: luminance is (l,l,l,1), intensity (i,i,i,i), and alpha (0,0,0,a).
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 3 }
a = { width = 1, height = 1, order = "luminance", type = "float", values = [2] }
b = { width = 1, height = 1, order = "intensity", type = "float", values = [3] }
c = { width = 1, height = 1, order = "a", type = "float", values = [4] }
[expect]
out = [2, 2, 2, 1, 3, 3, 3, 3, 0, 0, 0, 4]
*/
kernel void k(global float4 *out, read_only image2d_t a, read_only image2d_t b, read_only image2d_t c) {
  out[0] = read_imagef(a, (int2)0); out[1] = read_imagef(b, (int2)0); out[2] = read_imagef(c, (int2)0);
}
