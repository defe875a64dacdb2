/* cldelta
version = 3
global = [1]
options = "-g"

[args]
out = { width = 1, order = "r", type = "unsigned_int32" }

[expect]
out = [0]
*/
// The bug: The debug information of an image has an invalid storage class.
kernel void k(write_only image1d_t out) {}
