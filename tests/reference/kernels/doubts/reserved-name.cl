// doubt: _x is reserved
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
constant int _x = 1;
kernel void k(global int *out) { *out = _x; }
