/* cldelta
version = 1
global = [1]
options = "-cl-std=CL3.0"
*/
// The bug: A program-scope variable that is used through a pointer is missing from the kernel's interface.
global int x;
global int *global p = &x;

kernel void k(void) {
  *p = 0;
}
