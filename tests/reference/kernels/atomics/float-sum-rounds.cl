// The sum is known only within the bound of any order.
/* cldelta
global = [8]
options = "-cl-std=CL3.0"
[args]
sum = [0.0]
[expect]
sum = ["any"]
*/
kernel void k(global atomic_float *sum) { atomic_fetch_add(sum, 0.1f * get_global_id(0)); }
