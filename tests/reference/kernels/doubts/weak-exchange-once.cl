// doubt: may fail
/* cldelta
global = [1]
options = "-cl-std=CL3.0"
[args]
a = [0]
*/
kernel void k(global atomic_int *a) {
  int zero = 0;
  atomic_compare_exchange_weak(a, &zero, 1);
}
