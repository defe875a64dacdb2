/* cldelta
version = 1
global = [1]
options = "-cl-std=CL3.0"
*/
// The bug: The compiler crashes on valid SPIR-V with a program-scope pointer into an array.
// At fault: intel
global int x[9] = {1};
global int *global p = x + 1;
kernel void k(void) {}
