// unsupported: C++ for OpenCL
/* cldelta
global = [1]
options = "-cl-std=CLC++"
[args]
out = { count = 1 }
*/
template <class T> T one() { return 1; }
kernel void k(global int *out) { *out = one<int>(); }
