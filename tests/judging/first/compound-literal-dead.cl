// C99 6.5.2.5p6 and 6.8.4p3: a compound literal dies with the if statement's substatement.
// right: invalid bad-pointer
/* cldelta
global = [1]
options = "-cl-std=CL2.0"
[args]
out = { count = 1 }
n = 1
*/
kernel void k(global int *out, int n) { int z = 0, *p = &z; if (n) p = (int[]){n, 2}; out[0] = *p; }
