/* cldelta
version = 1
global = [1]
*/
// The bug: The compiler crashes on a byte access to a private vector.
kernel void k(void) {
  ulong4 x = 0;
  *(char *)&x ^= 0;
}
