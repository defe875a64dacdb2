// doubt: attribute const
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
__attribute__((const)) int next(global int *p) { return ++*p; }
kernel void k(global int *out) { next(out); }
