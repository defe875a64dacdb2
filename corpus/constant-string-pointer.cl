/* cldelta
version = 1
global = [1]
*/
// The bug: the compiler panics on a constant pointer to a string.
constant char *constant p = "p";
kernel void k(void) {}
