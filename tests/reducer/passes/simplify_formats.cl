/* cldelta
global = [1]
[args]
out = { count = 1 }
in = { width = 1, height = 1, order = "bgra", type = "unorm_int8", values = [0, 0, 255, 255] }
*/
// gives: order = "rgba", type = "unorm_int8", values = [255, 0, 0, 255]
// gives: order = "rgba", type = "float", values = [1.0, 0.0, 0.0, 1.0]
// gives: order = "r", type = "float", values = [1.0]
// never: "signed_int32"
kernel void k(global float4 *out, read_only image2d_t in) { *out = read_imagef(in, (int2)(0)); }
