// Fences: without an image fence a work-item need not see its own write.
// right: open
/* cldelta
global = [1]
options = "-cl-std=CL3.0"
[args]
out = { count = 1 }
a = { width = 1, height = 1, order = "r", type = "signed_int32", values = [1] }
*/
kernel void k(global int *out, read_write image2d_t a) { int old = read_imagei(a, (int2)0).x; write_imagei(a, (int2)0, (int4)(old + 5)); out[0] = read_imagei(a, (int2)0).x; }
