// doubt: __SIZEOF_INT__
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
#define SIZE __SIZEOF_INT__
kernel void k(global int *out) { *out = SIZE; }
