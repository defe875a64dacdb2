/* cldelta
global = [4]
[args]
out = { count = 4 }
*/
// pocl: undecided: builds source that Clang rejects
// PoCL declares this type for every kernel; OpenCL C has none of that name.
kernel void k(global int *out) { out[0] = sizeof(dev_image_t); }
