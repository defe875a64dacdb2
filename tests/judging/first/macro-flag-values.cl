// Samplers and Synchronization Functions: the values of the CLK_ constants are not specified.
// right: open
/* cldelta
global = [1]
options = "-cl-std=CL2.0"
[args]
out = { count = 4 }
*/
kernel void k(global int *out) { out[0] = CLK_ADDRESS_REPEAT; out[1] = CLK_FILTER_LINEAR; out[2] = memory_order_seq_cst; out[3] = memory_scope_device; }
