/* cldelta
version = 1
global = [1]
*/
// The bug: An assertion fails on `as_ushort2(1)`.
kernel void k(void) {
  ushort2 x = as_ushort2(1);
}
